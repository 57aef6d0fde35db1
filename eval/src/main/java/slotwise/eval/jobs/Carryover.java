package slotwise.eval.jobs;

import java.util.List;
import slotwise.env.cluster.Objective;
import slotwise.env.cluster.Schedule;
import slotwise.env.workload.Jobset;

/**
 * What a short training episode loses by being cut from a long run: the queue that it would have
 * inherited, and the harm that finishing late would do to the jobs after it. Without these, a
 * policy learns to hoard long jobs until arrivals stop, and falls behind when they never do.
 *
 * @param waitingJobs the mean number of jobs that wait
 * @param tickCost what one tick of delay costs the jobs that arrive later in the same busy period,
 *     averaged over arrivals
 */
public record Carryover(double waitingJobs, double tickCost) {
  public static final Carryover NONE = new Carryover(0, 0);

  /** Measures both on a rule's schedules of whole training workloads. */
  public static Carryover of(List<Schedule> schedules, Objective objective) {
    double waitedTicks = 0;
    double ticks = 0;
    double laterCost = 0;
    long jobs = 0;
    for (Schedule schedule : schedules) {
      Jobset workload = schedule.jobs();
      long busyUntil = 0;
      int earlierInPeriod = 0;
      for (int job = 0; job < workload.size(); job++) {
        earlierInPeriod = workload.arrival(job) < busyUntil ? earlierInPeriod + 1 : 0;
        laterCost += earlierInPeriod * objective.costPerTick(workload.duration(job));
        busyUntil = Math.max(busyUntil, schedule.finish(job));
        waitedTicks += (double) schedule.waitTicks(job);
      }
      jobs += workload.size();
      ticks += workload.size() == 0 ? 0 : (double) (busyUntil - workload.arrival(0));
    }
    return jobs == 0 ? NONE : new Carryover(waitedTicks / ticks, laterCost / jobs);
  }

  /** The episode with its first jobs, though at most half of them, already waiting at its start. */
  public Jobset warm(Jobset episode) {
    int waiting = (int) Math.min(waitingJobs, episode.size() / 2.0);
    return waiting == 0 ? episode : episode.startingAt(episode.arrival(waiting));
  }
}
