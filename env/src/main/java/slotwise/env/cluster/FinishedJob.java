package slotwise.env.cluster;

import slotwise.env.workload.JobColumn;
import slotwise.env.workload.JobLabels;
import slotwise.env.workload.Jobset;

/**
 * A job that has run, as an {@link Objective} sees it. Times are ticks, which in a log are seconds.
 * One instance stands for many jobs in turn, so keep no reference to it.
 */
public final class FinishedJob {
  private Jobset jobs = Jobset.EMPTY;
  private int job;
  private long start;
  private long finish;

  FinishedJob() {}

  FinishedJob is(Jobset jobset, int index, long startTime, long finishTime) {
    jobs = jobset;
    job = index;
    start = startTime;
    finish = finishTime;
    return this;
  }

  public long arrival() {
    return jobs.arrival(job);
  }

  public long start() {
    return start;
  }

  public long finish() {
    return finish;
  }

  /** Its true duration at speed 1. */
  public int duration() {
    return jobs.duration(job);
  }

  public int demand(int resource) {
    return jobs.demand(job, resource);
  }

  public JobLabels labels() {
    return jobs.labels(job);
  }

  /** The ticks from its arrival to its start. */
  public long waitTicks() {
    return start - arrival();
  }

  /** The ticks from its arrival to its finish. */
  public long completionTime() {
    return finish - arrival();
  }

  /** Its completion time divided by its duration. */
  public double slowdown() {
    return (double) completionTime() / duration();
  }

  /** It is 1 unless the job has a weight. */
  public double weight() {
    return labels().values().weight();
  }

  /** The ticks by which it finished after its deadline. It is 0 if it was in time, or had none. */
  public double tardiness() {
    return Math.max(0, (double) completionTime() - labels().values().timeAllowed());
  }

  /** Its number in a further column of its file, or NaN if that cell is empty. */
  public double value(JobColumn column) {
    return labels().values().get(column);
  }

  Jobset jobs() {
    return jobs;
  }

  int index() {
    return job;
  }
}
