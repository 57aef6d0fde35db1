package slotwise.eval.jobs;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import slotwise.env.RadixSort;
import slotwise.env.cluster.Cluster;
import slotwise.env.cluster.Objective;
import slotwise.env.cluster.Schedule;
import slotwise.env.workload.Jobset;
import slotwise.eval.stats.Statistics;

/**
 * Figures pooled over every job of every schedule. Times are in ticks.
 *
 * @param meanBoundedSlowdown slowdown with durations counted as at least 10, and never below 1
 * @param utilisation the used share of capacity from first arrival to last finish, averaged over
 *     resources
 * @param tenantFairness Jain's index over the tenants' mean slowdowns: see {@link Fairness}
 * @param machineFairness Jain's index over the used machines' mean completion times
 * @param objective the score, and the figures of weights and deadlines
 */
public record JobMetrics(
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
    double machineFairness,
    ObjectiveMetrics objective) {

  /** A figure for one job of a schedule. */
  @FunctionalInterface
  public interface JobFigure {
    double of(Schedule schedule, int job);
  }

  /** With slowdown as the objective. */
  public static JobMetrics of(List<Schedule> schedules, Cluster cluster) {
    return of(schedules, cluster, Objective.SLOWDOWN);
  }

  /** The schedules must hold at least one job. */
  public static JobMetrics of(List<Schedule> schedules, Cluster cluster, Objective objective) {
    double[] slowdowns = RadixSort.sorted(Objective.SLOWDOWN.costs(schedules));
    double[] completions = RadixSort.sorted(perJob(schedules, Schedule::completionTime));

    double meanSlowdown = Statistics.mean(slowdowns);
    double meanBounded = Statistics.mean(perJob(schedules, JobMetrics::boundedSlowdown));
    double meanCompletion = Statistics.mean(completions);
    Map<Objective, Double> means =
        Map.of(
            Objective.SLOWDOWN,
            meanSlowdown,
            Objective.BOUNDED_SLOWDOWN,
            meanBounded,
            Objective.COMPLETION_TIME,
            meanCompletion);
    return new JobMetrics(
        slowdowns.length,
        meanSlowdown,
        Statistics.percentile(slowdowns, 95),
        Statistics.percentile(slowdowns, 99),
        meanBounded,
        meanCompletion,
        Statistics.percentile(completions, 99),
        (long) Arrays.stream(perJob(schedules, Schedule::waitTicks)).max().orElseThrow(),
        utilisation(schedules, cluster),
        Fairness.ofTenants(schedules),
        cluster.machines().size() == 1 ? 1 : Fairness.ofMachines(schedules),
        ObjectiveMetrics.of(schedules, objective, means));
  }

  /** The figure of the objective. */
  public double score() {
    return objective.score();
  }

  public static double[] perJob(List<Schedule> schedules, JobFigure figure) {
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

  public static double boundedSlowdown(Schedule schedule, int job) {
    return Math.max(
        1,
        schedule.completionTime(job)
            / (double) Math.max(schedule.jobs().duration(job), Objective.SLOWDOWN_BOUND));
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
