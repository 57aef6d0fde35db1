package slotwise.eval.jobs;

import java.util.List;
import java.util.Optional;
import slotwise.env.RadixSort;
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
    int[] byFinish = RadixSort.order(jobs.size(), schedule::finish);
    int finished = 0;
    long[][] used = new long[cluster.machines().size()][resources];
    List<Machine> machines = cluster.machines();
    for (int job : RadixSort.order(jobs.size(), schedule::start)) {
      Machine machine = machines.get(schedule.machine(job));
      if (schedule.start(job) < jobs.arrival(job)) {
        return Optional.of("job " + jobs.jobId(job) + " starts before it arrives");
      }
      if (!machine.constraints().admits(jobs.labels(job))) {
        return Optional.of("job " + jobs.jobId(job) + " runs on a machine that does not admit it");
      }
      if (schedule.finish(job) - schedule.start(job) != machine.runTicks(jobs.duration(job))) {
        return Optional.of("job " + jobs.jobId(job) + " does not run for its duration");
      }
      while (schedule.finish(byFinish[finished]) <= schedule.start(job)) {
        int ended = byFinish[finished++];
        for (int r = 0; r < resources; r++) {
          used[schedule.machine(ended)][r] -= jobs.demand(ended, r);
        }
      }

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
