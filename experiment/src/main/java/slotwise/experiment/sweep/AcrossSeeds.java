package slotwise.experiment.sweep;

import java.util.Arrays;
import java.util.Collection;
import java.util.function.ToDoubleFunction;
import slotwise.eval.stats.Interval;
import slotwise.experiment.result.Estimate;

/** Means over training seeds. */
public final class AcrossSeeds {
  private AcrossSeeds() {}

  /**
   * With Student's 95% interval, unless there is one seed or the seeds all agree. The interval
   * stops at 0 unless some value is below it.
   */
  public static Estimate mean(double... values) {
    if (values.length == 0 || !Arrays.stream(values).allMatch(Double::isFinite)) {
      return Estimate.MISSING;
    }
    if (Arrays.stream(values).allMatch(value -> value == values[0])) {
      return Estimate.of(values[0]);
    }
    int[] ones = new int[values.length];
    Arrays.fill(ones, 1);
    Interval interval = Interval.ofPooledMean(values, ones).orElseThrow();
    double least =
        Arrays.stream(values).anyMatch(value -> value < 0) ? Double.NEGATIVE_INFINITY : 0;
    return Estimate.of(
        new Interval(interval.estimate(), Math.max(least, interval.low()), interval.high()));
  }

  public static <T> Estimate mean(Collection<T> runs, ToDoubleFunction<T> figure) {
    return mean(runs.stream().mapToDouble(figure).toArray());
  }

  /** A mean whose interval also stops at 100. */
  public static <T> Estimate percentage(Collection<T> runs, ToDoubleFunction<T> figure) {
    Estimate value = mean(runs, figure);
    return new Estimate(
        value.mean(),
        value
            .interval()
            .map(wide -> new Interval(wide.estimate(), wide.low(), Math.min(100, wide.high()))));
  }

  /** The note of a ranking, whose whiskers are over the test where there is only one seed. */
  public static String whiskers(int seeds) {
    return "Lower is better. Whiskers are 95% intervals "
        + (seeds == 1 ? "over the test's jobs or requests." : "across training seeds.");
  }

  /** What the intervals on a page or in a table stand for. */
  public static String explained(int seeds) {
    return seeds == 1
        ? "Each policy was trained with one seed, so there are no intervals across seeds."
        : "Figures are means over " + seeds + " training seeds, with 95% intervals across them.";
  }
}
