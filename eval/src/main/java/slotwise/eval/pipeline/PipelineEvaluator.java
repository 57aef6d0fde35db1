package slotwise.eval.pipeline;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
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
import slotwise.eval.Episodes;
import slotwise.eval.Groups;
import slotwise.eval.Ranking;
import slotwise.eval.Tuner;
import slotwise.eval.Workers;
import slotwise.eval.pipeline.PipelineComparison.Result;

/** Runs policies on the same requests, checks every schedule, and compares them. */
public record PipelineEvaluator(PipelineSpec spec, Workers workers) {
  /** How many training requests a rule's finalists are compared on. */
  public static final int TUNING_REQUESTS = 48_000;

  /** A built-in rule, tuned on training episodes. */
  public Contender<PipelineState> tunedRule(
      String name, PipelineRules.Options options, List<Requests> training) {
    Variant<PipelineState> best =
        Tuner.best(
            PipelineRules.variants(name, spec, options),
            training,
            () -> PipelineSimulator.forReturns(spec),
            workers);
    return new Contender<>(name, false, best.settings(), best.policies());
  }

  /** Each contender's schedules are passed to {@code onSchedules} with its name, and not kept. */
  public PipelineComparison compare(
      List<Contender<PipelineState>> contenders,
      List<Requests> episodes,
      BiConsumer<String, List<BatchSchedule>> onSchedules) {
    var limits = new OptionalDouble[contenders.size()];
    workers.run(
        limits.length,
        (worker, index) -> {
          Policy<PipelineState> policy = contenders.get(index).policies().get();
          limits[index] = LoadLimit.of(specFor(policy), policy, episodes);
        });
    var groups = new Groups(episodes.stream().mapToInt(Requests::size));
    List<Result> results = new ArrayList<>();
    List<Ranking.ScaledCosts> scores = new ArrayList<>();
    for (Contender<PipelineState> contender : contenders) {
      List<BatchSchedule> schedules = schedule(contender.policies(), episodes);
      onSchedules.accept(contender.name(), schedules);
      PipelineMetrics metrics = PipelineMetrics.of(schedules);
      results.add(new Result(contender.name(), metrics, limits[results.size()]));
      scores.add(
          new Ranking.ScaledCosts(
              contender, metrics.missRate(), groups.totals(misses(schedules, metrics.requests()))));
    }
    return new PipelineComparison(
        spec,
        episodes.size(),
        Requests.rate(episodes),
        results,
        Ranking.of("miss rate", groups, scores));
  }

  /** One schedule for each episode. Random draws depend only on the episode's place in the list. */
  public List<BatchSchedule> schedule(
      Supplier<Policy<PipelineState>> policies, List<Requests> episodes) {
    var schedules = new BatchSchedule[episodes.size()];
    int tasks = Math.min(schedules.length, workers.count());
    workers.run(
        tasks,
        (worker, task) -> {
          Policy<PipelineState> policy = policies.get();
          var simulator = new PipelineSimulator(specFor(policy));
          for (int i = task; i < schedules.length; i += tasks) {
            Episodes.play(simulator, episodes.get(i), policy, Episodes.testRandom(i));
            schedules[i] = simulator.schedule();
            Optional<String> fault = BatchCheck.firstFault(schedules[i]);
            if (fault.isPresent()) {
              throw new IllegalStateException(
                  "Impossible schedule for episode " + i + ": " + fault.get());
            }
          }
        });
    return List.of(schedules);
  }

  /** The stages that a policy runs on, which are private for a rule that shares none. */
  public PipelineSpec specFor(Policy<PipelineState> policy) {
    return policy instanceof Unshared ? spec.unshared() : spec;
  }

  private static double[] misses(List<BatchSchedule> schedules, int requests) {
    double[] missed = new double[requests];
    int at = 0;
    for (BatchSchedule schedule : schedules) {
      for (int request = 0; request < schedule.requests().size(); request++) {
        missed[at++] = schedule.missed(request) ? 1 : 0;
      }
    }
    return missed;
  }
}
