package slotwise.cli.report;

import java.util.Locale;
import java.util.Optional;
import slotwise.cli.output.TextTable;
import slotwise.eval.Interval;

/** A figure with its 95% interval, where it has one. */
public record Value(double mean, Optional<Interval> interval) {

  /** Stands for a figure that was not measured. */
  public static final Value MISSING = of(Double.NaN);

  public static Value of(double mean) {
    return new Value(mean, Optional.empty());
  }

  public static Value of(Interval interval) {
    return new Value(interval.estimate(), Optional.of(interval));
  }

  /** Four significant digits, or all the whole ones. A whole number has no decimals. */
  public static String text(double number) {
    return text(number, 4);
  }

  static String text(double number, int digits) {
    if (!Double.isFinite(number)) {
      return "–";
    }
    int wholeDigits = (int) Math.floor(Math.log10(Math.abs(number))) + 1;
    return TextTable.fixed(number, number % 1 == 0 ? 0 : Math.max(0, digits - wholeDigits));
  }

  Value times(double factor) {
    return new Value(
        factor * mean,
        interval.map(
            own -> new Interval(factor * own.estimate(), factor * own.low(), factor * own.high())));
  }

  public boolean isMissing() {
    return !Double.isFinite(mean);
  }

  public double low() {
    return interval.map(Interval::low).orElse(mean);
  }

  public double high() {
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
