package slotwise.env.io;

import java.util.Locale;
import java.util.OptionalDouble;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Numbers, durations and sizes as logs spell them. Each is empty if the text is something else. */
public final class NumberParser {
  private static final int LONGEST_QUOTE = 40;
  private static final Pattern DECIMAL =
      Pattern.compile("[-+]?(?:\\d{1,30}(?:\\.\\d{0,30})?|\\.\\d{1,30})(?:[eE][-+]?\\d{1,2})?");
  private static final Pattern CLOCK =
      Pattern.compile("(?:(\\d{1,6})(?:-| days?,? ))?(\\d{1,6}):(\\d\\d):(\\d\\d(?:\\.\\d{1,9})?)");
  private static final Pattern SIZE =
      Pattern.compile("(?i)(\\d{1,15}(?:\\.\\d{1,9})?) ?(?:([KMGTP])(?:i?B)?)?");

  private NumberParser() {}

  public static OptionalDouble decimal(String text) {
    return DECIMAL.matcher(text).matches()
        ? OptionalDouble.of(Double.parseDouble(text))
        : OptionalDouble.empty();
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

  /** A size such as 62.50G in MiB, which is also the unit of a bare number. */
  public static OptionalDouble mebibytes(String text) {
    Matcher size = SIZE.matcher(text);
    if (!size.matches()) {
      return OptionalDouble.empty();
    }
    int unit = size.group(2) == null ? 1 : "KMGTP".indexOf(size.group(2).toUpperCase(Locale.ROOT));
    return OptionalDouble.of(Math.scalb(Double.parseDouble(size.group(1)), 10 * (unit - 1)));
  }

  /** A cell as a message shows it: short, and on one line. */
  public static String quoted(String text) {
    String shown = text.length() > LONGEST_QUOTE ? text.substring(0, LONGEST_QUOTE) + "..." : text;
    return '"' + shown.replaceAll("\\p{Cntrl}", "?") + '"';
  }
}
