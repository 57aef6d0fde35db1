package slotwise.eval.hpc;

import java.util.OptionalDouble;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import slotwise.env.cluster.Schedule;

/**
 * How near a replay's waits come to the recorded ones, job by job. Times are in seconds.
 *
 * @param error the root of the mean squared difference
 * @param correlation Pearson's, unless one side's waits are all the same
 */
public record WaitFit(
    int jobs, double recordedMean, double replayedMean, double error, OptionalDouble correlation) {
  public static final double MEAN_TOLERANCE = 0.25;
  public static final double LEAST_CORRELATION = 0.8;

  /** Jobs start a moment after they could, even on an idle cluster. */
  private static final double NEGLIGIBLE_SECONDS = 2;

  /**
   * Over the first so many of a schedule's jobs, leaving out those whose recorded wait is negative.
   */
  public static WaitFit of(Schedule schedule, IntToLongFunction recordedWait, int first) {
    int[] jobs =
        IntStream.range(0, first).filter(job -> recordedWait.applyAsLong(job) >= 0).toArray();
    double recordedMean = IntStream.of(jobs).mapToLong(recordedWait).average().orElse(0);
    double replayedMean = IntStream.of(jobs).mapToLong(schedule::waitTicks).average().orElse(0);
    double recordedSquares = 0;
    double replayedSquares = 0;
    double products = 0;
    double errors = 0;
    for (int job : jobs) {
      double recorded = (double) recordedWait.applyAsLong(job) - recordedMean;
      double replayed = (double) schedule.waitTicks(job) - replayedMean;
      recordedSquares += recorded * recorded;
      replayedSquares += replayed * replayed;
      products += recorded * replayed;
      errors += Math.pow((double) (schedule.waitTicks(job) - recordedWait.applyAsLong(job)), 2);
    }
    double spread = Math.sqrt(recordedSquares * replayedSquares);
    return new WaitFit(
        jobs.length,
        recordedMean,
        replayedMean,
        Math.sqrt(errors / Math.max(1, jobs.length)),
        spread == 0 ? OptionalDouble.empty() : OptionalDouble.of(products / spread));
  }

  /** How far the mean wait is above the recorded one, as a share of that, unless it is 0. */
  public OptionalDouble meanError() {
    return recordedMean == 0
        ? OptionalDouble.empty()
        : OptionalDouble.of(replayedMean / recordedMean - 1);
  }

  /** Whether the replay can stand for the site's own scheduler. */
  public boolean explains() {
    return error <= NEGLIGIBLE_SECONDS
        || (Math.abs(meanError().orElse(1)) <= MEAN_TOLERANCE
            && correlation.orElse(0) >= LEAST_CORRELATION);
  }
}
