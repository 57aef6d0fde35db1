package slotwise.env.io;

import java.math.BigDecimal;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Parses numbers, durations, sizes and counts. Each result is empty if the text is something else.
 */
public final class NumberParser {
  private static final int MAX_LENGTH = 66;
  private static final int MAX_PLAIN_DIGITS = 15;
  private static final Pattern NUMBER =
      Pattern.compile("[-+]?(?:\\d+(?:\\.\\d*)?|\\.\\d+)(?:[eE][-+]?\\d{1,2})?");
  private static final Pattern AMBIGUOUS = Pattern.compile("[1-9]\\d{0,2}[.,]\\d{3}");
  private static final Pattern GROUPED =
      Pattern.compile(
          "[1-9]\\d{0,2}(?:(?<space>[\\h'])\\d{3}(?:\\k<space>\\d{3})*(?:[.,]\\d+)?|(?<mark>[.,])\\d{3}(?:\\k<mark>\\d{3})*(?:\\k<mark>\\d{3}|(?!\\k<mark>)[.,]\\d+))");
  private static final Pattern CLOCK =
      Pattern.compile("(?:(\\d{1,6})(?:-| days?,? ))?(\\d{1,6}):(\\d\\d):(\\d\\d(?:\\.\\d{1,9})?)");
  private static final Pattern SIZE =
      Pattern.compile("(?i)(\\d{1,15}(?:\\.\\d{1,9})?) ?(?:([KMGTP])(?:i?B)?)?");
  private static final Pattern COUNT = Pattern.compile("(\\d{1,9}(?:\\.\\d{1,9})?)([KM])?");

  private NumberParser() {}

  /** A finite number, whose decimal mark is a point. */
  public static OptionalDouble parse(String text) {
    return parse(text.toCharArray(), 0, text.length());
  }

  static OptionalDouble parse(char[] chars, int from, int to) {
    // Most cells are a few digits, perhaps with a minus sign or a point, and those need no pattern.
    int first = from < to && chars[from] == '-' ? from + 1 : from;
    int at = first;
    long digits = 0;
    long scale = 0; // A power of ten once the point is passed.
    for (; at < to; at++) {
      if (chars[at] >= '0' && chars[at] <= '9') {
        digits = 10 * digits + (chars[at] - '0');
        scale *= 10;
      } else if (chars[at] == '.' && scale == 0 && at > first) {
        scale = 1;
      } else {
        break;
      }
    }
    if (at == to && at > first && at - first <= MAX_PLAIN_DIGITS) {
      // Both are exact as doubles, so their quotient is rounded as Double.parseDouble would.
      double signed = (double) (first == from ? digits : -digits);
      return OptionalDouble.of(scale > 1 ? signed / (double) scale : signed);
    }
    String text = new String(chars, from, to - from);
    return text.length() <= MAX_LENGTH && NUMBER.matcher(text).matches()
        ? OptionalDouble.of(Double.parseDouble(text))
        : OptionalDouble.empty();
  }

  /** A number that is exactly whole, also where a double would round it. */
  static OptionalLong parseWhole(String text) {
    try {
      return OptionalLong.of(new BigDecimal(text).longValueExact());
    } catch (NumberFormatException | ArithmeticException notWhole) {
      return OptionalLong.empty();
    }
  }

  /** The seconds in [D-]HH:MM:SS. */
  public static OptionalDouble clock(String text) {
    Matcher clock = CLOCK.matcher(text);
    if (!clock.matches()) {
      return OptionalDouble.empty();
    }
    long days = clock.group(1) == null ? 0 : Long.parseLong(clock.group(1));
    long minutes =
        (24 * days + Long.parseLong(clock.group(2))) * 60 + Long.parseLong(clock.group(3));
    return OptionalDouble.of(60.0 * minutes + Double.parseDouble(clock.group(4)));
  }

  /** The seconds in [[[D:]H:]M:]S, as PBS and Grid Engine write a limit. */
  public static OptionalDouble colonSeconds(String text) {
    String[] parts = text.split(":", -1);
    int[] units = {1, 60, 3_600, 86_400};
    double seconds = parts.length > units.length ? Double.NaN : 0;
    for (int i = 0; i < Math.min(parts.length, units.length); i++) {
      String part = parts[parts.length - 1 - i];
      seconds += part.isEmpty() ? 0 : units[i] * parse(part).orElse(Double.NaN);
    }
    return Double.isNaN(seconds) ? OptionalDouble.empty() : OptionalDouble.of(seconds);
  }

  /** A size such as 62.50G in MiB, which is also the unit of a bare number. */
  public static OptionalDouble mebibytes(String text) {
    return withPrefix(SIZE.matcher(text), 2);
  }

  /** A count, which Slurm shortens from 2048 to 2K. */
  public static OptionalDouble count(String text) {
    return withPrefix(COUNT.matcher(text), 0);
  }

  /** A number and an optional prefix such as K, in a unit that is this power of 1024. */
  private static OptionalDouble withPrefix(Matcher parts, int unit) {
    if (!parts.matches()) {
      return OptionalDouble.empty();
    }
    String prefix = parts.group(2);
    int power = prefix == null ? unit : 1 + "KMGTP".indexOf(prefix.toUpperCase(Locale.ROOT));
    return OptionalDouble.of(Math.scalb(Double.parseDouble(parts.group(1)), 10 * (power - unit)));
  }

  /** 1.000 is one in some countries and a thousand in others. */
  static boolean isAmbiguous(String text) {
    return AMBIGUOUS.matcher(text).matches();
  }

  /** Drops thousands separators that cannot be decimal marks, as in 1 250, 1,250.5 or 1.250.000. */
  static String ungrouped(String text) {
    Matcher grouped = GROUPED.matcher(text);
    return text.length() <= MAX_LENGTH && grouped.matches()
        ? text.replace(grouped.group(grouped.group("mark") == null ? "space" : "mark"), "")
        : text;
  }
}
