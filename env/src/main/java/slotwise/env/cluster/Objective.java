package slotwise.env.cluster;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import slotwise.env.workload.JobColumn;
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

  /** The job's weight times its slowdown. */
  Objective WEIGHTED_SLOWDOWN = new DelayCost("weighted slowdown", 1, true);

  Objective WEIGHTED_COMPLETION_TIME = new DelayCost("weighted completion time", 0, true);

  Objective WEIGHTED_BOUNDED_SLOWDOWN =
      new DelayCost("weighted bounded slowdown", SLOWDOWN_BOUND, true);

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
   * The further columns that it reads, if it says. Jobs must then have them. A network is shown the
   * weights and deadlines that are among them, or else any that the jobs have.
   */
  default Optional<Set<JobColumn>> columns() {
    return Optional.empty();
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

  /** The figure that policies are ranked by, over schedules that hold at least one job. */
  default double score(List<Schedule> schedules) {
    return Arrays.stream(costs(schedules)).average().orElseThrow();
  }

  /** What evolution strategies lower in its place, if a small change seldom moves the score. */
  default double smoothScore(Schedule schedule) {
    return score(List.of(schedule));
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
