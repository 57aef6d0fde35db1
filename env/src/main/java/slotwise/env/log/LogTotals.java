package slotwise.env.log;

import java.util.Arrays;

/** Sums and extremes over a log's jobs, taken in one pass. Arrays go by {@link Resource}. */
final class LogTotals {
  private static final Resource[] RESOURCES = Resource.values();

  final double[] largest = new double[RESOURCES.length];
  final double[] work = new double[RESOURCES.length];
  final boolean[] hasFractions = new boolean[RESOURCES.length];
  int withoutEstimate;
  int overEstimate;

  /** Of a job that arrived before the first second, only the work from then on counts. */
  void add(JobLog.Job job, long firstSecond) {
    long seconds =
        job.arrival() < firstSecond
            ? job.end() - Math.max(job.start(), firstSecond)
            : job.runTime();
    for (int r = 0; r < RESOURCES.length; r++) {
      double demand = job.demand(RESOURCES[r]);
      largest[r] = Math.max(largest[r], demand);
      work[r] += demand * (double) seconds;
      hasFractions[r] |= demand != Math.rint(demand);
    }
    withoutEstimate += job.estimate() == 0 ? 1 : 0;
    overEstimate += job.estimate() > 0 && job.runTime() > job.estimate() ? 1 : 0;
  }

  static int indexOf(Resource resource) {
    return Arrays.binarySearch(RESOURCES, resource);
  }
}
