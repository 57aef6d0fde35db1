package slotwise.env.cluster;

import java.util.List;
import slotwise.env.workload.Jobset;

/** Where and when each job of a jobset ran. */
public final class Schedule {
  private final Jobset jobs;
  private final int[] machine;
  private final long[] start;
  private final long[] finish;

  /** Takes ownership of the arrays, which are indexed by job. */
  public Schedule(Jobset jobs, int[] machine, long[] start, long[] finish) {
    this.jobs = jobs;
    this.machine = machine;
    this.start = start;
    this.finish = finish;
  }

  public Jobset jobs() {
    return jobs;
  }

  public int machine(int job) {
    return machine[job];
  }

  public long start(int job) {
    return start[job];
  }

  public long finish(int job) {
    return finish[job];
  }

  public long waitTicks(int job) {
    return start[job] - jobs.arrival(job);
  }

  public long completionTime(int job) {
    return finish[job] - jobs.arrival(job);
  }

  /** The units of a resource that the job held, times the ticks that it held them. */
  public double work(int job, int resource) {
    return (double) (finish[job] - start[job]) * jobs.demand(job, resource);
  }

  public double cost(int job, Objective objective) {
    return objective.cost(finished(job, new FinishedJob()));
  }

  public double totalCost(Objective objective) {
    double total = 0;
    for (double cost : objective.costs(List.of(this))) {
      total += cost;
    }
    return total;
  }

  FinishedJob finished(int job, FinishedJob reused) {
    return reused.is(jobs, job, start[job], finish[job]);
  }
}
