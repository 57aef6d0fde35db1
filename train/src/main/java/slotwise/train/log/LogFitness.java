package slotwise.train.log;

import java.util.LongSummaryStatistics;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import slotwise.agent.Policy;
import slotwise.agent.rules.hpc.LogRules;
import slotwise.env.cluster.ClusterState;
import slotwise.env.cluster.Objective;
import slotwise.env.cluster.Schedule;
import slotwise.env.hpc.LogEnvironment;
import slotwise.env.hpc.LogSimulator;
import slotwise.env.objective.Objectives;
import slotwise.env.objective.WaitLimit;
import slotwise.env.workload.Jobset;
import slotwise.eval.Episodes;
import slotwise.train.rollout.Fitness;

/**
 * How bad a schedule of a log's window is: mostly its objective, a little its mean wait, and its
 * longest wait where that is well over EASY's.
 */
public final class LogFitness implements Fitness<ClusterState, Jobset> {
  /**
   * The objective's logarithm is averaged over blocks of so many jobs. A few unlucky jobs then
   * count for less, so it takes fewer episodes to tell two policies apart.
   */
  private static final int BLOCK_JOBS = 1_000;

  /** Added to a block's mean, so that a quiet block counts for little. */
  private static final double QUIET_COST = 1;

  private static final double MEAN_WAIT_WEIGHT = 0.1;
  private static final double SHORT_MEAN_WAIT = 600;
  private static final double SHORT_LONGEST_WAIT = 3_600;

  /** A longest wait of up to so many times EASY's is free. */
  private static final double FREE_STRETCH = 1.2;

  private static final double STRETCH_WEIGHT = 4;

  private final BusyWindows windows;
  private final LogEnvironment simulators;
  private final Objective objective;
  private final Policy<ClusterState> easy = LogRules.easy();
  private @Nullable Jobset lastWindow;
  private long easysLongestWait;
  private double easysScore;

  public LogFitness(BusyWindows windows, Objective objective) {
    this.windows = windows;
    simulators = new LogEnvironment(windows.logs(), objective);
    this.objective = objective;
  }

  @Override
  @SuppressWarnings("ReferenceEquality") // The two networks of a pair get the same window in a row.
  public Trial play(Jobset window, Policy<ClusterState> policy, RandomGenerator random) {
    LogSimulator simulator = simulators.simulatorOf(window);
    if (window != lastWindow) {
      Episodes.play(simulator, window, easy, random);
      easysLongestWait =
          Math.max(waits(simulator.schedule()).getMax(), windows.longestWaitBefore(window, random));
      easysScore = WaitLimit.baseOf(objective).smoothScore(simulator.schedule());
      simulator.state().assumeLongestWait(easysLongestWait);
      lastWindow = window;
    }
    double cost = -Episodes.play(simulator, window, policy, random);
    Schedule schedule = simulator.schedule();
    LongSummaryStatistics waits = waits(schedule);
    double stretch =
        ((double) waits.getMax() + SHORT_LONGEST_WAIT)
            / ((double) easysLongestWait + SHORT_LONGEST_WAIT);
    double loss =
        (Objectives.isPlain(objective)
                ? meanLogCost(schedule)
                : Fitness.softLog(objective.smoothScore(schedule), easysScore))
            + MEAN_WAIT_WEIGHT * StrictMath.log(waits.getAverage() + SHORT_MEAN_WAIT)
            + STRETCH_WEIGHT * Math.max(0, StrictMath.log(stretch / FREE_STRETCH));
    return new Trial(simulator.steps(), cost, loss);
  }

  static LongSummaryStatistics waits(Schedule schedule) {
    return IntStream.range(0, schedule.jobs().size())
        .mapToLong(schedule::waitTicks)
        .summaryStatistics();
  }

  private double meanLogCost(Schedule schedule) {
    int jobs = schedule.jobs().size();
    double sum = 0;
    for (int from = 0; from < jobs; from += BLOCK_JOBS) {
      int size = Math.min(BLOCK_JOBS, jobs - from);
      double cost = 0;
      for (int job = from; job < from + size; job++) {
        cost += schedule.cost(job, objective);
      }
      sum += size * StrictMath.log(cost / size + QUIET_COST);
    }
    return sum / jobs;
  }
}
