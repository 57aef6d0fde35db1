package slotwise.eval;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import slotwise.agent.rules.Variant;
import slotwise.agent.rules.hpc.LogRules;
import slotwise.env.Seeds;
import slotwise.env.cluster.ClusterState;
import slotwise.env.cluster.Objective;
import slotwise.env.cluster.Schedule;
import slotwise.env.hpc.HpcCluster;
import slotwise.env.hpc.LogScale;
import slotwise.env.hpc.LogSimulator;
import slotwise.env.workload.Jobset;

/** Tunes a rule for a log: the lowest objective that starves nobody. */
public final class GuardTuner {
  /** A policy starves jobs if its longest wait is more than this many times that of easy. */
  public static final double WAIT_LIMIT = 1.5;

  /** The most jobs that a guard is tuned on. */
  public static final int JOBS = 200_000;

  private final HpcCluster cluster;
  private final Objective objective;
  private final LogScale scale;
  private final Jobset training;
  private final Workers workers;
  private long easyWait = -1;

  private record Outcome(Variant<ClusterState> variant, double cost, long longestWait) {}

  public GuardTuner(
      HpcCluster cluster, Objective objective, LogScale scale, Jobset training, Workers workers) {
    this.cluster = cluster;
    this.objective = objective;
    this.scale = scale;
    this.training = training;
    this.workers = workers;
  }

  /** If every threshold starves someone, it takes the one with the shortest longest wait. */
  public Contender<ClusterState> tunedRule(String name) {
    List<Variant<ClusterState>> variants = LogRules.variants(name, cluster, scale);
    Variant<ClusterState> best = variants.size() == 1 ? variants.get(0) : best(variants);
    return new Contender<>(name, false, best.settings(), best.policies());
  }

  private Variant<ClusterState> best(List<Variant<ClusterState>> variants) {
    if (easyWait < 0) {
      easyWait = play(LogRules.variants(LogRules.EASY, cluster, scale).get(0)).longestWait();
    }
    var outcomes = new Outcome[variants.size()];
    workers.run(outcomes.length, (worker, index) -> outcomes[index] = play(variants.get(index)));
    double limit = WAIT_LIMIT * (double) easyWait;
    return Stream.of(outcomes)
        .min(
            Comparator.<Outcome>comparingDouble(
                    outcome -> Math.max(limit, (double) outcome.longestWait()))
                .thenComparingDouble(Outcome::cost))
        .orElseThrow()
        .variant();
  }

  private Outcome play(Variant<ClusterState> variant) {
    var simulator = new LogSimulator(cluster, objective);
    double cost =
        -Episodes.play(
            simulator,
            training,
            variant.policies().get(),
            Seeds.stream(0, Seeds.Purpose.TRAINING_ACTIONS, 0, 0));
    Schedule schedule = simulator.schedule();
    return new Outcome(
        variant,
        cost,
        IntStream.range(0, training.size()).mapToLong(schedule::waitTicks).max().orElseThrow());
  }
}
