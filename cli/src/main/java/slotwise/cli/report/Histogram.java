package slotwise.cli.report;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongBinaryOperator;
import java.util.stream.IntStream;
import slotwise.cli.report.LineChart.Point;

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
  public List<Point> atMost() {
    return percentages((below, all) -> below);
  }

  public List<Point> above() {
    return percentages((below, all) -> all - below);
  }

  private List<Point> percentages(LongBinaryOperator counted) {
    int[] filled = IntStream.range(1, THRESHOLDS.length).filter(bin -> counts[bin] > 0).toArray();
    if (filled.length == 0) {
      return List.of();
    }
    long all = Arrays.stream(counts).sum();
    return IntStream.rangeClosed(filled[0], filled[filled.length - 1])
        .mapToObj(
            bin ->
                new Point(
                    THRESHOLDS[bin],
                    100.0
                        * (double) counted.applyAsLong(Arrays.stream(counts, 0, bin + 1).sum(), all)
                        / (double) all))
        .toList();
  }
}
