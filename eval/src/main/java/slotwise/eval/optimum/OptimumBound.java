package slotwise.eval.optimum;

/**
 * How low a mean objective can go on some jobsets, for a scheduler that knows every arrival.
 *
 * @param lowerBound no schedule of these jobs has a lower mean
 * @param bestFound the mean of the best schedules found, which is the optimum if all are proved
 * @param proved the jobsets whose best schedule is proved optimal
 */
public record OptimumBound(double lowerBound, double bestFound, int proved, int jobsets) {
  public boolean isOptimum() {
    return proved == jobsets;
  }

  /** The most that any scheduler could take off this mean, as a share of it. */
  public double leftToGain(double mean) {
    return Math.max(0, 1 - lowerBound / mean); // At the optimum, sums may differ in the last bit.
  }

  /** How far the search was from closing, as a share of the best found. */
  public double gap() {
    return leftToGain(bestFound);
  }
}
