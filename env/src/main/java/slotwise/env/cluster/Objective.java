package slotwise.env.cluster;

import java.util.List;
import slotwise.env.workload.Jobset;

/**
 * What a scheduler minimises: the mean of a cost for each job. Only {@link #cost} needs writing.
 * Rewards, fitness, validation, the tuning of rules and the score all follow from it. Threads share
 * one instance.
 */
@FunctionalInterface
@SuppressWarnings("ClassInitializationDeadlock") // A DelayCost is made nowhere but here.
public interface Objective {
  /** A bounded slowdown counts a shorter duration as this one. */
  int SLOWDOWN_BOUND = 10;

  /** Completion time divided by duration. */
  Objective SLOWDOWN = new DelayCost("slowdown", 1, false);

  /** Ticks from arrival to finish. */
  Objective COMPLETION_TIME = new DelayCost("completion time", 0, false);

  /** Slowdown with durations counted as at least {@link #SLOWDOWN_BOUND}, and never below 1. */
  Objective BOUNDED_SLOWDOWN = new DelayCost("bounded slowdown", SLOWDOWN_BOUND, false);

  /** What a job has cost. It must be a finite number. */
  double cost(FinishedJob job);

  /** What one job's cost is called, such as "completion time". */
  default String inWords() {
    return "cost";
  }

  /** The score's name for people, such as "mean completion time". */
  default String scoreName() {
    return "mean " + inWords();
  }

  /** Its name in JSON, such as completionTime. */
  default String name() {
    return getClass().getSimpleName();
  }

  /**
   * The part of its cost that a job is charged for each tick in the system. The rest is charged
   * when it finishes. The sum is the same, but REINFORCE learns faster from an early charge.
   */
  default double costPerTick(Jobset jobs, int job) {
    return 0;
  }

  /** The rest of the cost. */
  default double costAtFinish(FinishedJob job) {
    return cost(job) - (double) job.completionTime() * costPerTick(job.jobs(), job.index());
  }

  /**
   * False if the score is not the mean of {@link #cost}, as a percentile is not. Nothing may then
   * be charged by the tick: the last step of an episode is charged for all of it.
   */
  default boolean isMean() {
    return true;
  }

  /** Each job's part in the score of these schedules, in their order. The score is the mean. */
  default double[] costs(List<Schedule> schedules) {
    double[] costs = new double[schedules.stream().mapToInt(one -> one.jobs().size()).sum()];
    var finished = new FinishedJob();
    int at = 0;
    for (Schedule schedule : schedules) {
      for (int job = 0; job < schedule.jobs().size(); job++) {
        costs[at++] = cost(schedule.finished(job, finished));
      }
    }
    return costs;
  }
}
