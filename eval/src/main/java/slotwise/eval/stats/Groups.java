package slotwise.eval.stats;

import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * The units that intervals treat as independent: whole jobsets or, where there are few of those,
 * long runs of consecutive jobs (batch means). Neighbouring jobs never count as independent.
 */
public final class Groups {
  private static final int ENOUGH_JOBSETS = 5;
  private static final int BATCHES = 10;
  private static final int FEWEST_JOBS_IN_A_BATCH = 200;

  private final int[] sizes;

  /** Takes the number of jobs or requests in each episode. */
  public Groups(IntStream episodes) {
    int[] jobs = episodes.filter(size -> size > 0).toArray();
    sizes =
        jobs.length >= ENOUGH_JOBSETS
            ? jobs
            : Arrays.stream(jobs).flatMap(Groups::batches).toArray();
  }

  private static IntStream batches(int jobs) {
    int count = Math.max(1, Math.min(BATCHES, jobs / FEWEST_JOBS_IN_A_BATCH));
    return IntStream.range(0, count).map(batch -> (jobs + batch) / count);
  }

  /** Sums a value for each job, in the order of the jobsets, by group. */
  public double[] totals(double[] perJob) {
    double[] totals = new double[sizes.length];
    int job = 0;
    for (int group = 0; group < sizes.length; group++) {
      for (int end = job + sizes[group]; job < end; job++) {
        totals[group] += perJob[job];
      }
    }
    return totals;
  }

  /** The mean cost per job. No cost is negative. */
  public Optional<Interval> mean(double[] totals) {
    return Interval.ofPooledMean(totals, sizes)
        .map(wide -> new Interval(wide.estimate(), Math.max(0, wide.low()), wide.high()));
  }

  /** The mean difference per job between two policies on the same jobs. */
  public Optional<Interval> pairedDifference(double[] totals, double[] baselineTotals) {
    double[] differences = new double[sizes.length];
    Arrays.setAll(differences, group -> totals[group] - baselineTotals[group]);
    return Interval.ofPooledMean(differences, sizes);
  }
}
