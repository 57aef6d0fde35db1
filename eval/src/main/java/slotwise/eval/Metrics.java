package slotwise.eval;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import slotwise.env.cluster.Cluster;
import slotwise.env.cluster.Objective;
import slotwise.env.cluster.Schedule;
import slotwise.env.workload.Jobset;

/**
 * Figures pooled over every job of every schedule. Times are in ticks.
 *
 * @param meanBoundedSlowdown slowdown with durations counted as at least 10, and never below 1
 * @param utilisation the used share of capacity from first arrival to last finish, averaged over
 *     resources
 * @param tenantFairness Jain's index over the tenants' mean slowdowns: see {@link Fairness}
 * @param machineFairness Jain's index over the used machines' mean completion times
 */
public record Metrics(
    int jobs,
    double meanSlowdown,
    double p95Slowdown,
    double p99Slowdown,
    double meanBoundedSlowdown,
    double meanCompletionTime,
    double p99CompletionTime,
    long maxWait,
    double utilisation,
    double tenantFairness,
    double machineFairness) {

  /** A figure for one job of a schedule. */
  @FunctionalInterface
  interface JobFigure {
    double of(Schedule schedule, int job);
  }

  /** The schedules must hold at least one job. */
  public static Metrics of(List<Schedule> schedules, Cluster cluster) {
    double[] slowdowns =
        perJob(schedules, (schedule, job) -> schedule.cost(job, Objective.SLOWDOWN));
    double[] completions = perJob(schedules, Schedule::completionTime);
    Arrays.sort(slowdowns);
    Arrays.sort(completions);
    return new Metrics(
        slowdowns.length,
        mean(slowdowns),
        percentile(slowdowns, 95),
        percentile(slowdowns, 99),
        mean(perJob(schedules, Metrics::boundedSlowdown)),
        mean(completions),
        percentile(completions, 99),
        (long) Arrays.stream(perJob(schedules, Schedule::waitTicks)).max().orElseThrow(),
        utilisation(schedules, cluster),
        Fairness.ofTenants(schedules),
        Fairness.ofMachines(schedules));
  }

  public double mean(Objective objective) {
    return switch (objective) {
      case SLOWDOWN -> meanSlowdown;
      case COMPLETION_TIME -> meanCompletionTime;
      case BOUNDED_SLOWDOWN -> meanBoundedSlowdown;
    };
  }

  static double[] perJob(List<Schedule> schedules, JobFigure figure) {
    double[] values =
        new double[schedules.stream().mapToInt(schedule -> schedule.jobs().size()).sum()];
    int at = 0;
    for (Schedule schedule : schedules) {
      for (int job = 0; job < schedule.jobs().size(); job++) {
        values[at++] = figure.of(schedule, job);
      }
    }
    return values;
  }

  static double boundedSlowdown(Schedule schedule, int job) {
    return Math.max(
        1,
        schedule.completionTime(job)
            / (double) Math.max(schedule.jobs().duration(job), Objective.SLOWDOWN_BOUND));
  }

  static double mean(double[] values) {
    return Arrays.stream(values).average().orElseThrow();
  }

  /** The nearest-rank percentile, which is always some job's own figure. */
  public static double percentile(double[] sorted, int percent) {
    return sorted[(int) ((sorted.length * (long) percent + 99) / 100) - 1];
  }

  private static double utilisation(List<Schedule> schedules, Cluster cluster) {
    double[] capacity =
        IntStream.range(0, cluster.resources().size())
            .mapToDouble(cluster::totalCapacity)
            .toArray();
    double used = 0;
    double available = 0;
    for (Schedule schedule : schedules) {
      Jobset jobs = schedule.jobs();
      long span = 0;
      for (int job = 0; job < jobs.size(); job++) {
        span = Math.max(span, schedule.finish(job) - jobs.arrival(0));
        for (int r = 0; r < capacity.length; r++) {
          used += schedule.work(job, r) / capacity[r];
        }
      }
      available += (double) span * capacity.length;
    }
    return used / available;
  }
}
