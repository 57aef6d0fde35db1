package slotwise.eval.pipeline;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.BiFunction;
import slotwise.agent.Policy;
import slotwise.agent.rules.Variant;
import slotwise.agent.rules.pipeline.PipelineRules;
import slotwise.agent.rules.pipeline.Unshared;
import slotwise.env.pipeline.BatchSchedule;
import slotwise.env.pipeline.PipelineSimulator;
import slotwise.env.pipeline.PipelineSpec;
import slotwise.env.pipeline.PipelineState;
import slotwise.env.pipeline.Requests;
import slotwise.eval.Contender;
import slotwise.eval.Playthrough;
import slotwise.eval.Testbed;
import slotwise.eval.Trait;
import slotwise.eval.Tuner;
import slotwise.eval.Workers;
import slotwise.eval.stats.Groups;
import slotwise.eval.waits.EpisodeTimes;
import slotwise.eval.waits.JobWaits;

/** Requests that are batched through shared stages. */
public record PipelineTestbed(PipelineSpec spec)
    implements Testbed<PipelineState, Requests, BatchSchedule, PipelineMetrics> {
  /** How many training requests a rule's finalists are compared on. */
  public static final int TUNING_REQUESTS = 48_000;

  /** A built-in rule, tuned on training episodes. */
  public Contender<PipelineState> tunedRule(
      String name, PipelineRules.Options options, List<Requests> training, Workers workers) {
    Variant<PipelineState> best =
        Tuner.best(
            PipelineRules.variants(name, spec, options),
            training,
            () -> PipelineSimulator.forReturns(spec),
            workers);
    return new Contender<>(name, false, best.settings(), best.policies());
  }

  @Override
  public String scoreName() {
    return "miss rate";
  }

  @Override
  public PipelineSimulator newSimulator(Policy<PipelineState> policy) {
    return new PipelineSimulator(specFor(policy));
  }

  @Override
  public int jobsIn(Requests episode) {
    return episode.size();
  }

  @Override
  public Optional<String> firstFault(BatchSchedule schedule) {
    return BatchCheck.firstFault(schedule);
  }

  @Override
  public double[] costs(List<BatchSchedule> schedules) {
    double[] missed = new double[schedules.stream().mapToInt(one -> one.requests().size()).sum()];
    int at = 0;
    for (BatchSchedule schedule : schedules) {
      for (int request = 0; request < schedule.requests().size(); request++) {
        missed[at++] = schedule.missed(request) ? 1 : 0;
      }
    }
    return missed;
  }

  @Override
  public Groups.Costs kindOfCosts() {
    return Groups.Costs.MISSES;
  }

  /** A request waits until it is served or dropped. Losing more than a whole deadline matters. */
  @Override
  public JobWaits waits(List<BatchSchedule> schedules) {
    List<Requests> episodes = schedules.stream().map(BatchSchedule::requests).toList();
    return new JobWaits(
        schedules.stream()
            .map(one -> new EpisodeTimes(one.requests().size(), one.requests()::arrival, one::end))
            .toList(),
        (double) spec.longestSla(),
        (episode, request) ->
            "request "
                + episodes.get(episode).id(request)
                + (episodes.size() == 1 ? "" : " of episode " + episode),
        OptionalDouble.empty());
  }

  @Override
  public Map<Trait, Double> traits(List<Requests> episodes) {
    double instances = (double) spec.instances() / spec.stages().size();
    double requests = episodes.stream().mapToInt(Requests::size).sum();
    double unscaled =
        episodes.stream().mapToDouble(one -> (double) one.size() / one.instanceFactor()).sum();
    return Map.of(
        Trait.ARRIVAL_RATE,
        Requests.rate(episodes) * unscaled / requests / instances,
        Trait.INSTANCES,
        instances * episodes.stream().mapToInt(Requests::instanceFactor).max().orElse(1));
  }

  /** A search for the highest load keeps one thread busy, so all are made at once, up front. */
  @Override
  public BiFunction<Contender<PipelineState>, Playthrough<BatchSchedule>, PipelineMetrics> measurer(
      List<Contender<PipelineState>> contenders, List<Requests> episodes, Workers workers) {
    List<OptionalDouble> highestLoads =
        workers.map(
            contenders,
            contender -> {
              Policy<PipelineState> policy = contender.policies().get();
              return LoadLimit.of(specFor(policy), policy, episodes);
            });
    return (contender, played) ->
        PipelineMetrics.of(played.schedules(), highestLoads.get(contenders.indexOf(contender)));
  }

  @Override
  public double score(PipelineMetrics metrics) {
    return metrics.missRate();
  }

  /** The stages that a policy runs on, which are private for a rule that shares none. */
  public PipelineSpec specFor(Policy<PipelineState> policy) {
    return policy instanceof Unshared ? spec.unshared() : spec;
  }
}
