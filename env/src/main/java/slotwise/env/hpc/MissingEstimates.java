package slotwise.env.hpc;

/**
 * Forecasts the run time of a job whose user gave no estimate, from finished jobs alone. It is the
 * mean of the last two run times, as in Tsafrir, Etsion and Feitelson (IEEE TPDS 2007), of the
 * user's jobs of that size, or else of the user's jobs, or else of all jobs.
 */
final class MissingEstimates implements JobListener {
  /** The forecast until some job has finished. */
  private static final int FIRST_GUESS = 3_600;

  private static final int ANY = -1;

  private final JobHistory jobs;
  private final JobHistory.Cursor events;
  private final LastTwoRuns runs = new LastTwoRuns();

  MissingEstimates(JobHistory jobs) {
    this.jobs = jobs;
    events = jobs.new Cursor(this);
  }

  int forecast(int user, int size, long now) {
    events.catchUp(now);
    int ofAll = runs.mean(key(ANY, ANY), FIRST_GUESS);
    return runs.mean(key(user, size), runs.mean(key(user, ANY), ofAll));
  }

  @Override
  public void reset() {
    runs.clear();
  }

  @Override
  public void finished(int job) {
    long run = jobs.runTime(job);
    runs.add(key(jobs.user(job), jobs.demand(job, 0)), run);
    runs.add(key(jobs.user(job), ANY), run);
    runs.add(key(ANY, ANY), run);
  }

  private static long key(int user, int size) {
    return (long) user << Integer.SIZE | Integer.toUnsignedLong(size);
  }
}
