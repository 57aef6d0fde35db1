package slotwise.agent.rules.market.game;

/** Values as whole numbers, so that equal sums tie exactly. 1 / n is exact for n up to 16. */
final class FixedPoint {
  private static final double UNITS_IN_ONE = 720_720.0 * (1 << 20);

  private FixedPoint() {}

  static long units(double value) {
    return Math.round(value * UNITS_IN_ONE);
  }

  static double value(long units) {
    return units / UNITS_IN_ONE;
  }
}
