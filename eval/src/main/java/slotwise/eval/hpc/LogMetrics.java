package slotwise.eval.hpc;

import java.util.ArrayList;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import java.util.stream.IntStream;
import slotwise.env.RadixSort;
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
    List<SizeClass> sizeClasses = new ArrayList<>();
    for (int[] members : RadixSort.groups(jobs.size(), job -> SizeClasses.upTo(jobs, job, scale))) {
      long upTo = SizeClasses.upTo(jobs, members[0], scale);
      sizeClasses.add(new SizeClass(upTo / SizeClasses.RATIO, upTo, waits(schedule, members)));
    }
    return new LogMetrics(
        JobMetrics.of(List.of(schedule), cluster, objective),
        waits(schedule, IntStream.range(0, jobs.size()).toArray()),
        List.copyOf(sizeClasses));
  }

  private static Waits waits(Schedule schedule, int[] jobs) {
    double[] slowdowns = new double[jobs.length];
    var seconds = new LongSummaryStatistics();
    for (int i = 0; i < jobs.length; i++) {
      slowdowns[i] = JobMetrics.boundedSlowdown(schedule, jobs[i]);
      seconds.accept(schedule.waitTicks(jobs[i]));
    }
    var groups = new Groups(IntStream.of(jobs.length), Groups.Costs.DELAYS);
    Optional<Interval> interval = groups.mean(groups.sample(slowdowns));
    double[] sorted = RadixSort.sorted(slowdowns);
    return new Waits(
        jobs.length,
        Statistics.mean(sorted),
        interval,
        Statistics.percentile(sorted, 99),
        seconds.getAverage(),
        seconds.getMax());
  }
}
