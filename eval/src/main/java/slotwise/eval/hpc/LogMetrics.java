package slotwise.eval.hpc;

import java.util.Arrays;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import slotwise.env.cluster.Objective;
import slotwise.env.cluster.Schedule;
import slotwise.env.hpc.HpcCluster;
import slotwise.env.hpc.LogScale;
import slotwise.env.workload.Jobset;
import slotwise.eval.jobs.JobMetrics;
import slotwise.eval.stats.Groups;
import slotwise.eval.stats.Interval;
import slotwise.eval.stats.Statistics;

/**
 * One policy's figures on a job log. Intervals come from long runs of consecutive jobs, since
 * neighbouring jobs wait together.
 *
 * @param all the figures of a size class, for every job
 * @param sizeClasses those that have jobs, narrowest first
 */
public record LogMetrics(JobMetrics overall, Waits all, List<SizeClass> sizeClasses) {
  /** A policy starves jobs if its longest wait is more than this many times that of easy. */
  public static final double WAIT_LIMIT = 1.5;

  /**
   * Figures over some of the jobs. Times are in seconds.
   *
   * @param interval of the mean bounded slowdown, unless there are too few jobs to tell
   */
  public record Waits(
      int jobs,
      double meanBoundedSlowdown,
      Optional<Interval> interval,
      double p99BoundedSlowdown,
      double meanWait,
      long maxWait) {}

  /** The jobs of more than {@code above} processors and at most {@code upTo}. */
  public record SizeClass(long above, long upTo, Waits waits) {}

  /** With bounded slowdown as the objective. */
  public static LogMetrics of(Schedule schedule, HpcCluster cluster, LogScale scale) {
    return of(schedule, cluster, scale, Objective.BOUNDED_SLOWDOWN);
  }

  public static LogMetrics of(
      Schedule schedule, HpcCluster cluster, LogScale scale, Objective objective) {
    Jobset jobs = schedule.jobs();
    long[] classes =
        IntStream.range(0, jobs.size())
            .mapToLong(job -> SizeClasses.upTo(jobs, job, scale))
            .toArray();
    List<SizeClass> sizeClasses =
        LongStream.of(classes)
            .distinct()
            .sorted()
            .mapToObj(
                upTo ->
                    new SizeClass(
                        upTo / SizeClasses.RATIO,
                        upTo,
                        waits(schedule, job -> classes[job] == upTo)))
            .toList();
    return new LogMetrics(
        JobMetrics.of(List.of(schedule), cluster, objective),
        waits(schedule, job -> true),
        sizeClasses);
  }

  private static Waits waits(Schedule schedule, IntPredicate included) {
    int[] jobs = IntStream.range(0, schedule.jobs().size()).filter(included).toArray();
    double[] slowdowns =
        IntStream.of(jobs).mapToDouble(job -> JobMetrics.boundedSlowdown(schedule, job)).toArray();
    var groups = new Groups(IntStream.of(jobs.length), Groups.Costs.DELAYS);
    Optional<Interval> interval = groups.mean(groups.sample(slowdowns));
    Arrays.sort(slowdowns);
    LongSummaryStatistics seconds =
        IntStream.of(jobs).mapToLong(schedule::waitTicks).summaryStatistics();
    return new Waits(
        jobs.length,
        Statistics.mean(slowdowns),
        interval,
        Statistics.percentile(slowdowns, 99),
        seconds.getAverage(),
        seconds.getMax());
  }
}
