package slotwise.eval.cluster;

import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.ToDoubleBiFunction;
import slotwise.agent.Policy;
import slotwise.agent.rules.Rules;
import slotwise.agent.rules.TightFit;
import slotwise.agent.rules.UrgentFitGrid;
import slotwise.agent.rules.Variant;
import slotwise.agent.rules.diego.DiegoOptions;
import slotwise.env.cluster.ClusterSimulator;
import slotwise.env.cluster.ClusterSpec;
import slotwise.env.cluster.ClusterState;
import slotwise.env.cluster.Misreport;
import slotwise.env.cluster.Objective;
import slotwise.env.cluster.Schedule;
import slotwise.env.objective.Stake;
import slotwise.env.workload.Jobset;
import slotwise.eval.Contender;
import slotwise.eval.Episodes;
import slotwise.eval.Evaluator;
import slotwise.eval.GridClimber;
import slotwise.eval.Playthrough;
import slotwise.eval.Tuner;
import slotwise.eval.Workers;
import slotwise.eval.jobs.JobMetrics;
import slotwise.eval.jobs.JobTestbed;

/** Jobsets on a cluster that moves tick by tick. */
public record ClusterTestbed(ClusterSpec cluster, Objective objective)
    implements JobTestbed<ClusterMetrics> {
  private static final int STEADY_HORIZONS = 50;
  private static final int MODEL_MACHINES = 32;

  /** A built-in rule, tuned on training workloads. */
  public Contender<ClusterState> tunedRule(
      String name, List<Jobset> training, DiegoOptions diego, Workers workers) {
    Variant<ClusterState> best = bestVariant(name, training, diego, workers);
    return new Contender<>(
        name,
        false,
        best.settings(),
        best.policies(),
        cluster.misreport().isEmpty()
            ? best.policies()
            : honest().tunedRule(name, training, diego, workers).policies());
  }

  private Variant<ClusterState> bestVariant(
      String name, List<Jobset> training, DiegoOptions diego, Workers workers) {
    if (name.equals(Rules.URGENT_FIT)) {
      return bestUrgentFit(training, workers);
    }
    List<Variant<ClusterState>> variants = Rules.variants(name, cluster, training, diego);
    if (variants.size() == 1) {
      return variants.get(0);
    }
    var model = ScaleModel.of(cluster, MODEL_MACHINES);
    List<Variant<ClusterState>> inModel = Rules.variants(name, model.cluster(), training, diego);
    List<Jobset> jobsets = tuningIn(model, training);
    Variant<ClusterState> best =
        objective.isMean()
            ? Tuner.best(
                inModel, jobsets, () -> new ClusterSimulator(model.cluster(), objective), workers)
            : Tuner.bestByScore(inModel, jobsets, scoreIn(model), workers);
    return variants.get(inModel.indexOf(best));
  }

  private Variant<ClusterState> bestUrgentFit(List<Jobset> training, Workers workers) {
    var model = ScaleModel.of(cluster, MODEL_MACHINES);
    List<Jobset> jobsets = tuningIn(model, training);
    List<Stake> stakes = stakes(() -> training);
    List<Integer> best =
        new GridClimber<>(
                UrgentFitGrid.of(model.cluster(), stakes, training), scoreIn(model), workers)
            .best(firstOf(jobsets, Tuner.JOBS), firstOf(jobsets, 4 * Tuner.JOBS));
    return UrgentFitGrid.of(cluster, stakes, training).variantAt().apply(best);
  }

  private ToDoubleBiFunction<Variant<ClusterState>, List<Jobset>> scoreIn(ScaleModel model) {
    return (variant, jobsets) ->
        Jobset.count(jobsets) == 0
            ? 0
            : objective.score(
                Episodes.schedules(
                    new ClusterSimulator(model.cluster(), objective),
                    jobsets,
                    variant.policies().get()));
  }

  private List<Jobset> tuningIn(ScaleModel model, List<Jobset> training) {
    return model.thinned(training).stream().map(this::enoughOf).toList();
  }

  /** As few of the jobsets as hold this many jobs. */
  private static List<Jobset> firstOf(List<Jobset> jobsets, int jobs) {
    int end = 0;
    for (int held = 0; end < jobsets.size() && held < jobs; ) {
      held += jobsets.get(end++).size();
    }
    return jobsets.subList(0, end);
  }

  /**
   * Every setting of a rule plays the first jobset, so a very long one is cut once it is steady.
   */
  private Jobset enoughOf(Jobset jobs) {
    int end = Tuner.JOBS;
    while (end < Math.min(jobs.size(), 2 * Tuner.JOBS)
        && jobs.arrival(end) - jobs.arrival(0) < STEADY_HORIZONS * (long) cluster.horizon()) {
      end++;
    }
    return end < jobs.size() ? jobs.slice(0, end) : jobs;
  }

  @Override
  public Policy<ClusterState> ordinaryRule(List<Jobset> jobsets) {
    return TightFit.untuned(jobsets);
  }

  @Override
  public ClusterSimulator newSimulator(Policy<ClusterState> policy) {
    return new ClusterSimulator(cluster, objective);
  }

  @Override
  public BiFunction<Contender<ClusterState>, Playthrough<Schedule>, ClusterMetrics> measurer(
      List<Contender<ClusterState>> contenders, List<Jobset> jobsets, Workers workers) {
    var honest = new Evaluator<>(honest(), workers);
    return (contender, played) -> {
      JobMetrics overall = JobMetrics.of(played.schedules(), cluster, objective);
      Function<Misreport, LieEffect> effect =
          lie ->
              new LieEffect(
                  outcome(lie, honest.play(contender.ifHonest(), jobsets)), outcome(lie, played));
      return new ClusterMetrics(
          overall, Payments.of(played.ledgers(), overall.jobs()), cluster.misreport().map(effect));
    };
  }

  @Override
  public double score(ClusterMetrics metrics) {
    return metrics.overall().score();
  }

  private LieEffect.Outcome outcome(Misreport lie, Playthrough<Schedule> played) {
    return new LieEffect.Outcome(
        JobMetrics.of(played.schedules(), cluster).meanSlowdown(),
        MachineAccount.of(lie.machine(), cluster, played.schedules(), played.ledgers()));
  }

  private ClusterTestbed honest() {
    return new ClusterTestbed(cluster.withMisreport(Optional.empty()), objective);
  }
}
