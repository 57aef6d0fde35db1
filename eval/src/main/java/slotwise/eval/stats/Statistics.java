package slotwise.eval.stats;

import java.util.Arrays;

/** Figures of one sample. */
public final class Statistics {
  private Statistics() {}

  public static double mean(double[] values) {
    return Arrays.stream(values).average().orElseThrow();
  }

  /** The nearest-rank percentile, which is always one of the values. */
  public static double percentile(double[] sorted, int percent) {
    return sorted[(int) ((sorted.length * (long) percent + 99) / 100) - 1];
  }
}
