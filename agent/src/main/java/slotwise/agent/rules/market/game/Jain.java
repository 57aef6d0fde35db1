package slotwise.agent.rules.market.game;

import java.util.Arrays;

/** Jain's fairness index: 1 if all values are equal, and 1 / n if one of n has everything. */
public final class Jain {
  private Jain() {}

  public static double index(double[] values) {
    double sum = Arrays.stream(values).sum();
    return sum * sum / (values.length * Arrays.stream(values).map(value -> value * value).sum());
  }
}
