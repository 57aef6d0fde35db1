package slotwise.experiment.result;

import java.util.Locale;

/** Numbers as people read them, the same in every locale. */
public final class Numbers {
  private Numbers() {}

  /** As in "1,234.50". */
  public static String fixed(double value, int decimals) {
    return String.format(Locale.ROOT, "%,." + decimals + "f", value);
  }

  /** A share such as 0.25 as "25.0%". */
  public static String percent(double share, int decimals) {
    return fixed(100 * share, decimals) + "%";
  }

  /** As in "1 job" and "2,000 jobs". */
  public static String count(long number, String thing) {
    return fixed((double) number, 0) + " " + thing + (number == 1 ? "" : "s");
  }

  /** A time in the unit that suits it, as in "45 s", "4.5 min" and "42.0 h". */
  public static String duration(double seconds) {
    if (seconds < 60) {
      return significant(seconds, 2) + " s";
    }
    return seconds < 3_600 ? fixed(seconds / 60, 1) + " min" : fixed(seconds / 3_600, 1) + " h";
  }

  /** Four significant digits, or all the whole ones. A whole number has no decimals. */
  public static String significant(double number) {
    return significant(number, 4);
  }

  public static String significant(double number, int digits) {
    if (!Double.isFinite(number)) {
      return "–";
    }
    int wholeDigits = (int) Math.floor(Math.log10(Math.abs(number))) + 1;
    return fixed(number, number % 1 == 0 ? 0 : Math.max(0, digits - wholeDigits));
  }
}
