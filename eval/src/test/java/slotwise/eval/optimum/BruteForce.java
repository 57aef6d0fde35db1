package slotwise.eval.optimum;

import slotwise.env.cluster.ClusterSpec;
import slotwise.env.cluster.Machine;
import slotwise.env.cluster.Objective;
import slotwise.env.cluster.Schedule;
import slotwise.env.workload.Jobset;

/**
 * The least cost of a tiny jobset. It tries every order of the jobs and every machine for each, and
 * starts each job as early as it fits, which reaches an optimum of any cost that rises with time.
 */
final class BruteForce {
  private final Jobset jobs;
  private final ClusterSpec cluster;
  private final Objective objective;
  private final int[] machine;
  private final long[] start;
  private final long[] finish; // 0 until the job is placed.

  private BruteForce(Jobset jobs, ClusterSpec cluster, Objective objective) {
    this.jobs = jobs;
    this.cluster = cluster;
    this.objective = objective;
    machine = new int[jobs.size()];
    start = new long[jobs.size()];
    finish = new long[jobs.size()];
  }

  static double leastCost(Jobset jobs, ClusterSpec cluster, Objective objective) {
    return new BruteForce(jobs, cluster, objective).complete(0);
  }

  private double complete(int placed) {
    if (placed == jobs.size()) {
      return new Schedule(jobs, machine, start, finish).totalCost(objective);
    }
    double least = Double.POSITIVE_INFINITY;
    for (int job = 0; job < jobs.size(); job++) {
      for (int m = 0; finish[job] == 0 && m < cluster.machines().size(); m++) {
        if (place(job, m)) {
          least = Math.min(least, complete(placed + 1));
          finish[job] = 0;
        }
      }
    }
    return least;
  }

  private boolean place(int job, int m) {
    Machine host = cluster.machines().get(m);
    if (!host.constraints().admits(jobs.labels(job)) || !hasRoom(job, m, Long.MAX_VALUE)) {
      return false;
    }
    int ticks = host.runTicks(jobs.duration(job));
    long from = jobs.arrival(job);
    for (long tick = from; tick < from + ticks; tick++) {
      from = hasRoom(job, m, tick) ? from : tick + 1;
    }
    machine[job] = m;
    start[job] = from;
    finish[job] = from + ticks;
    return true;
  }

  private boolean hasRoom(int job, int m, long tick) {
    for (int r = 0; r < cluster.resources().size(); r++) {
      int used = jobs.demand(job, r);
      for (int other = 0; other < jobs.size(); other++) {
        if (machine[other] == m && start[other] <= tick && tick < finish[other]) {
          used += jobs.demand(other, r);
        }
      }
      if (used > cluster.machines().get(m).capacity().get(r)) {
        return false;
      }
    }
    return true;
  }
}
