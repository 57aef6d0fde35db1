package slotwise.experiment.cluster;

import java.util.random.RandomGenerator;
import slotwise.agent.Policy;
import slotwise.env.cluster.ClusterSimulator;
import slotwise.env.cluster.ClusterSpec;
import slotwise.env.cluster.ClusterState;
import slotwise.env.cluster.Objective;
import slotwise.env.cluster.Schedule;
import slotwise.env.objective.DeadlineMisses;
import slotwise.env.objective.Objectives;
import slotwise.env.workload.Jobset;
import slotwise.eval.Episodes;
import slotwise.train.rollout.Fitness;

/**
 * Judges a window of work that never stops: by its objective, by the work that it leaves to the
 * jobs that would come next, and a little by its longest wait.
 */
public final class SteadyFitness implements Fitness<ClusterState, Jobset> {
  /** On one machine, leaving 1% of the work queued counts as a cost that is this many % higher. */
  private static final double QUEUED_WEIGHT = 20;

  /** A late job costs the same however late it is, so work that is left over does less harm. */
  private static final double QUEUED_WEIGHT_FOR_MISSES = 5;

  private static final double LONGEST_WAIT_WEIGHT = 0.04;

  private final ClusterSimulator simulator;
  private final Objective objective;
  private final double usualScore;
  private final double queuedWeight;
  private final double longestWaitWeight;

  /**
   * @param usualScore what an ordinary rule scores, unless the objective is a plain delay
   * @param onWindows only a window has jobs that would come next
   */
  public SteadyFitness(
      ClusterSpec cluster, Objective objective, double usualScore, boolean onWindows) {
    this.objective = objective;
    this.usualScore = usualScore;
    boolean countsMisses = objective instanceof DeadlineMisses;
    // More machines work a queue off sooner, and give a job that is hard to fit more chances.
    queuedWeight =
        onWindows
            ? (countsMisses ? QUEUED_WEIGHT_FOR_MISSES : QUEUED_WEIGHT) / cluster.machines().size()
            : 0;
    longestWaitWeight = countsMisses ? 0 : LONGEST_WAIT_WEIGHT / cluster.machines().size();
    simulator = ClusterSimulator.forNetworks(cluster, objective);
  }

  @Override
  public Trial play(Jobset jobs, Policy<ClusterState> policy, RandomGenerator random) {
    double cost = -Episodes.play(simulator, jobs, policy, random);
    if (jobs.size() == 0) {
      return new Trial(0, 0, 0);
    }
    Schedule schedule = simulator.schedule();
    long lastArrival = jobs.arrival(jobs.size() - 1);
    double work = 0;
    double queued = 0;
    long longestWait = 0;
    for (int job = 0; job < jobs.size(); job++) {
      work += jobs.duration(job);
      queued += schedule.start(job) > lastArrival ? jobs.duration(job) : 0;
      longestWait = Math.max(longestWait, schedule.waitTicks(job));
    }
    double loss =
        (Objectives.isPlain(objective)
                ? StrictMath.log(cost)
                : Fitness.softLog(
                    objective.isMean() ? cost / jobs.size() : objective.smoothScore(schedule),
                    usualScore))
            + queuedWeight * queued / work
            + longestWaitWeight * StrictMath.log1p((double) longestWait);
    return new Trial(simulator.steps(), cost, loss);
  }
}
