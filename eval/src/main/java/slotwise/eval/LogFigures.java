package slotwise.eval;

import java.util.ArrayList;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import slotwise.env.cluster.Cluster;
import slotwise.env.cluster.Objective;
import slotwise.env.cluster.Schedule;
import slotwise.env.hpc.LogScale;
import slotwise.env.hpc.LogState;
import slotwise.env.workload.Jobset;

/**
 * What is reported of one policy's replay of a log beyond its {@link Metrics}. Intervals come from
 * long runs of consecutive jobs, since neighbouring jobs wait together.
 */
public final class LogFigures {
  /** Each size class ends at this many times the processors of the one before. */
  private static final int CLASS_RATIO = 8;

  /**
   * Figures over some of the jobs. Times are in seconds.
   *
   * @param interval of the mean bounded slowdown, unless there are too few jobs to tell
   */
  public record Summary(
      int jobs,
      double meanBoundedSlowdown,
      Optional<Interval> interval,
      double p99BoundedSlowdown,
      double meanWait,
      long maxWait) {}

  /** The jobs of more than {@code above} processors and at most {@code upTo}. */
  public record SizeClass(long above, long upTo, Summary summary) {}

  private final Groups groups;
  private final double[] costTotals;
  private final Summary all;
  private final List<SizeClass> sizeClasses = new ArrayList<>();

  public LogFigures(Schedule schedule, Cluster cluster, LogScale scale, Objective objective) {
    Jobset jobs = schedule.jobs();
    groups = new Groups(IntStream.of(jobs.size()));
    costTotals =
        groups.totals(Metrics.perJob(List.of(schedule), (one, job) -> one.cost(job, objective)));
    all = summary(schedule, job -> true);
    int[] capacity =
        cluster.machines().get(0).capacity().stream().mapToInt(Integer::intValue).toArray();
    int[] demand = new int[capacity.length];
    double[] processors = new double[jobs.size()];
    for (int job = 0; job < processors.length; job++) {
      for (int r = 0; r < demand.length; r++) {
        demand[r] = jobs.demand(job, r);
      }
      processors[job] = LogState.width(demand, capacity) / scale.unitsPerProcessor();
    }
    for (long upTo = 1; upTo / CLASS_RATIO < capacity[0]; upTo *= CLASS_RATIO) {
      addClass(schedule, processors, upTo / CLASS_RATIO, upTo);
    }
  }

  public Summary all() {
    return all;
  }

  /** Those that have jobs, narrowest first. */
  public List<SizeClass> sizeClasses() {
    return List.copyOf(sizeClasses);
  }

  /** This policy's mean objective minus another's on the same jobs. */
  public Optional<Interval> minus(LogFigures other) {
    return groups.pairedDifference(costTotals, other.costTotals);
  }

  private void addClass(Schedule schedule, double[] processors, long above, long upTo) {
    IntPredicate inClass =
        job -> processors[job] > (double) above && processors[job] <= (double) upTo;
    if (IntStream.range(0, processors.length).anyMatch(inClass)) {
      sizeClasses.add(new SizeClass(above, upTo, summary(schedule, inClass)));
    }
  }

  private Summary summary(Schedule schedule, IntPredicate included) {
    int size = schedule.jobs().size();
    int[] jobs = IntStream.range(0, size).filter(included).toArray();
    double[] slowdownByJob = new double[size];
    double[] counted = new double[size];
    for (int job : jobs) {
      slowdownByJob[job] = Metrics.boundedSlowdown(schedule, job);
      counted[job] = 1;
    }
    double[] counts = groups.totals(counted);
    double[] totals = groups.totals(slowdownByJob);
    int[] filled = IntStream.range(0, counts.length).filter(group -> counts[group] > 0).toArray();
    Optional<Interval> interval =
        Interval.ofPooledMean(
                IntStream.of(filled).mapToDouble(group -> totals[group]).toArray(),
                IntStream.of(filled).map(group -> (int) counts[group]).toArray())
            .map(wide -> new Interval(wide.estimate(), Math.max(1, wide.low()), wide.high()));
    double[] slowdowns =
        IntStream.of(jobs).mapToDouble(job -> slowdownByJob[job]).sorted().toArray();
    LongSummaryStatistics waits =
        IntStream.of(jobs).mapToLong(schedule::waitTicks).summaryStatistics();
    return new Summary(
        jobs.length,
        Metrics.mean(slowdowns),
        interval,
        Metrics.percentile(slowdowns, 99),
        waits.getAverage(),
        waits.getMax());
  }
}
