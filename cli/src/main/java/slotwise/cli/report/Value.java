package slotwise.cli.report;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;
import java.util.Optional;
import slotwise.cli.output.TextTable;
import slotwise.eval.Interval;

/** A figure with its 95% interval, where it has one. */
public record Value(double mean, Optional<Interval> interval) {
  private static final MathContext SHOWN = new MathContext(4);

  /** Stands for a figure that was not measured. */
  public static final Value MISSING = of(Double.NaN);

  public static Value of(double mean) {
    return new Value(mean, Optional.empty());
  }

  public static Value of(Interval interval) {
    return new Value(interval.estimate(), Optional.of(interval));
  }

  /** Four significant digits, or all the whole ones. */
  public static String text(double number) {
    if (!Double.isFinite(number)) {
      return "–";
    }
    return Math.abs(number) >= 1_000
        ? TextTable.fixed(number, 0)
        : BigDecimal.valueOf(number).round(SHOWN).stripTrailingZeros().toPlainString();
  }

  boolean isMissing() {
    return !Double.isFinite(mean);
  }

  double low() {
    return interval.map(Interval::low).orElse(mean);
  }

  double high() {
    return interval.map(Interval::high).orElse(mean);
  }

  /** The mean, with the interval after it in brackets. */
  public String text() {
    return text(mean)
        + (interval.isEmpty() ? "" : " (" + text(low()) + " to " + text(high()) + ")");
  }

  /** A style that tells a bar its length and its whisker's ends, as shares of {@code full}. */
  String lengths(double full) {
    return String.format(
        Locale.ROOT,
        "--mean:%.4f;--low:%.4f;--high:%.4f",
        share(mean, full),
        share(low(), full),
        share(high(), full));
  }

  private static double share(double part, double full) {
    return part > 0 ? Math.min(1, part / full) : 0;
  }
}
