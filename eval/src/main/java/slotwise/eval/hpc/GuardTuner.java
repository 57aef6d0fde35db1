package slotwise.eval.hpc;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import slotwise.agent.rules.Variant;
import slotwise.agent.rules.hpc.LogRules;
import slotwise.env.Seeds;
import slotwise.env.cluster.ClusterState;
import slotwise.env.cluster.Schedule;
import slotwise.env.hpc.LogSimulator;
import slotwise.env.workload.Jobset;
import slotwise.eval.Contender;
import slotwise.eval.Episodes;
import slotwise.eval.Workers;

/** Tunes a rule for a log: the lowest objective that starves nobody. */
public final class GuardTuner {
  /** A policy starves jobs if its longest wait is more than this many times that of easy. */
  public static final double WAIT_LIMIT = 1.5;

  /** The most jobs that a guard is tuned on. */
  public static final int JOBS = 200_000;

  private final LogTestbed testbed;
  private final Jobset training;
  private final Workers workers;
  private long easyWait = -1;

  private record Outcome(Variant<ClusterState> variant, double cost, long longestWait) {}

  public GuardTuner(LogTestbed testbed, Jobset training, Workers workers) {
    this.testbed = testbed;
    this.training = training;
    this.workers = workers;
  }

  /** If every threshold starves someone, it takes the one with the shortest longest wait. */
  public Contender<ClusterState> tunedRule(String name) {
    List<Variant<ClusterState>> variants =
        LogRules.variants(name, testbed.cluster(), testbed.scale());
    Variant<ClusterState> best = variants.size() == 1 ? variants.get(0) : best(variants);
    return new Contender<>(name, false, best.settings(), best.policies());
  }

  private Variant<ClusterState> best(List<Variant<ClusterState>> variants) {
    if (easyWait < 0) {
      easyWait =
          play(LogRules.variants(LogRules.EASY, testbed.cluster(), testbed.scale()).get(0))
              .longestWait();
    }

    double limit = WAIT_LIMIT * (double) easyWait;
    return workers.map(variants, this::play).stream()
        .min(
            Comparator.<Outcome>comparingDouble(
                    outcome -> Math.max(limit, (double) outcome.longestWait()))
                .thenComparingDouble(Outcome::cost))
        .orElseThrow()
        .variant();
  }

  private Outcome play(Variant<ClusterState> variant) {
    var simulator = new LogSimulator(testbed.cluster(), testbed.objective());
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
