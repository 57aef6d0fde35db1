package slotwise.env.cluster;

import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import slotwise.env.workload.JobColumn;
import slotwise.env.workload.Jobset;

/**
 * A cost that grows evenly with a job's time in the system.
 *
 * @param bound time is divided by the job's duration, or by this if it is more. With 0 it is not
 *     divided. Above 1, a job costs at least 1, times its weight if that counts
 */
record DelayCost(String inWords, int bound, boolean isWeighted) implements Objective {
  @Override
  public double cost(FinishedJob job) {
    return (double) job.completionTime() * costPerTick(job.jobs(), job.index()) + costAtFinish(job);
  }

  @Override
  public double costPerTick(Jobset jobs, int job) {
    return weight(jobs, job) / (bound == 0 ? 1 : Math.max(jobs.duration(job), bound));
  }

  @Override
  public double costAtFinish(FinishedJob job) {
    if (bound <= 1) {
      return 0;
    }
    double charged = (double) job.completionTime() * costPerTick(job.jobs(), job.index());
    return Math.max(0, weight(job.jobs(), job.index()) - charged);
  }

  @Override
  public String name() {
    return Pattern.compile(" (.)")
        .matcher(inWords)
        .replaceAll(space -> space.group(1).toUpperCase(Locale.ROOT));
  }

  @Override
  public Optional<Set<JobColumn>> columns() {
    return Optional.of(isWeighted ? Set.of(JobColumn.WEIGHT) : Set.of());
  }

  private double weight(Jobset jobs, int job) {
    return isWeighted ? jobs.labels(job).values().weight() : 1;
  }
}
