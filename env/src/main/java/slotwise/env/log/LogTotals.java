package slotwise.env.log;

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
    add(Resource.CPU, job.cpu(), seconds);
    add(Resource.MEMORY, job.memory(), seconds);
    add(Resource.GPU, job.gpu(), seconds);
    withoutEstimate += job.estimate() == 0 ? 1 : 0;
    overEstimate += job.estimate() > 0 && job.runTime() > job.estimate() ? 1 : 0;
  }

  private void add(Resource resource, double demand, long seconds) {
    if (demand > 0) {
      int r = indexOf(resource);
      largest[r] = Math.max(largest[r], demand);
      work[r] += demand * (double) seconds;
      hasFractions[r] |= demand != Math.rint(demand);
    }
  }

  @SuppressWarnings("EnumOrdinal") // The arrays never leave the process.
  static int indexOf(Resource resource) {
    return resource.ordinal();
  }
}
