package slotwise.experiment.chart;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.LongBinaryOperator;
import java.util.stream.IntStream;

/** The distribution of any number of values, counted exactly at round thresholds. */
public final class Histogram {
  private static final double[] THRESHOLDS =
      IntStream.rangeClosed(-5, 12)
          .boxed()
          .flatMapToDouble(
              power ->
                  IntStream.of(
                          10, 11, 12, 13, 15, 17, 20, 22, 25, 27, 30, 35, 40, 45, 50, 55, 60, 70,
                          80, 90)
                      .mapToDouble(digits -> BigDecimal.valueOf(digits, -power).doubleValue()))
          .toArray();

  /** Keeps a value that is a hair above a threshold only in binary from counting as above it. */
  private static final double ROUNDING_SLACK = 1 - 1e-12;

  /** Each count is of the values up to a threshold. The last is of those past them all. */
  private final long[] counts = new long[THRESHOLDS.length + 1];

  /** Infinity stands for something that never happened, and counts as above every threshold. */
  public void add(double value) {
    int found = Arrays.binarySearch(THRESHOLDS, value * ROUNDING_SLACK);
    counts[found >= 0 ? found : -found - 1]++;
  }

  /** The percentage of values at or below each threshold, over the range of the positive ones. */
  public NavigableMap<Double, Double> atMost() {
    return percentages((below, all) -> below);
  }

  public NavigableMap<Double, Double> above() {
    return percentages((below, all) -> all - below);
  }

  private NavigableMap<Double, Double> percentages(LongBinaryOperator counted) {
    int[] filled = IntStream.range(1, THRESHOLDS.length).filter(bin -> counts[bin] > 0).toArray();
    NavigableMap<Double, Double> percentages = new TreeMap<>();
    if (filled.length > 0) {
      long all = Arrays.stream(counts).sum();
      for (int bin = filled[0]; bin <= filled[filled.length - 1]; bin++) {
        long below = Arrays.stream(counts, 0, bin + 1).sum();
        percentages.put(
            THRESHOLDS[bin], 100.0 * (double) counted.applyAsLong(below, all) / (double) all);
      }
    }
    return percentages;
  }
}
