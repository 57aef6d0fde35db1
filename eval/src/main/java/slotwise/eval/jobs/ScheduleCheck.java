package slotwise.eval.jobs;

import java.util.Arrays;
import java.util.Comparator;
import java.util.Optional;
import java.util.PriorityQueue;
import slotwise.env.cluster.Cluster;
import slotwise.env.cluster.Machine;
import slotwise.env.cluster.Schedule;
import slotwise.env.workload.Jobset;

/** Checks a finished schedule from first principles, sharing no logic with the simulator. */
public final class ScheduleCheck {
  private ScheduleCheck() {}

  /** Returns the schedule if it is possible. One that is not is a bug. */
  public static Schedule checked(Schedule schedule, Cluster cluster) {
    Optional<String> fault = firstFault(schedule, cluster);
    if (fault.isPresent()) {
      throw new IllegalStateException(
          "Impossible schedule for jobset " + schedule.jobs().id() + ": " + fault.get());
    }
    return schedule;
  }

  /** Describes the first thing found that makes the schedule impossible. */
  public static Optional<String> firstFault(Schedule schedule, Cluster cluster) {
    Jobset jobs = schedule.jobs();
    int resources = cluster.resources().size();
    Integer[] byStart = new Integer[jobs.size()];
    Arrays.setAll(byStart, job -> job);
    Arrays.sort(byStart, Comparator.comparingLong(schedule::start));
    var running = new PriorityQueue<Integer>(Comparator.comparingLong(schedule::finish));
    long[][] used = new long[cluster.machines().size()][resources];
    for (int job : byStart) {
      Machine machine = cluster.machines().get(schedule.machine(job));
      if (schedule.start(job) < jobs.arrival(job)) {
        return Optional.of("job " + jobs.jobId(job) + " starts before it arrives");
      }
      if (!machine.constraints().admits(jobs.labels(job))) {
        return Optional.of("job " + jobs.jobId(job) + " runs on a machine that does not admit it");
      }
      if (schedule.finish(job) - schedule.start(job) != machine.runTicks(jobs.duration(job))) {
        return Optional.of("job " + jobs.jobId(job) + " does not run for its duration");
      }
      while (!running.isEmpty() && schedule.finish(running.element()) <= schedule.start(job)) {
        int ended = running.remove();
        for (int r = 0; r < resources; r++) {
          used[schedule.machine(ended)][r] -= jobs.demand(ended, r);
        }
      }
      running.add(job);
      for (int r = 0; r < resources; r++) {
        used[schedule.machine(job)][r] += jobs.demand(job, r);
        if (used[schedule.machine(job)][r] > machine.capacity().get(r)) {
          return Optional.of(
              "job " + jobs.jobId(job) + " exceeds the capacity of " + cluster.resources().get(r));
        }
      }
    }
    return Optional.empty();
  }
}
