package slotwise.env.io;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import slotwise.env.InputException;

/** Reads a date and time as seconds since 1970. One without a zone is taken as UTC. */
public final class Timestamps {
  /** What 01/02/2024 means. */
  public enum Order {
    /** Whichever reading suits every date in the file. */
    AUTO,
    DAY_FIRST,
    MONTH_FIRST
  }

  private static final Pattern DATE_AND_TIME =
      Pattern.compile(
          "(?i)(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?"
              + "(?<a>\\d{1,4}|[a-z]{3,9})(?<mark>[-/. ])(?<b>\\d{1,2}|[a-z]{3,9})(?:[-/. ]|, )(?<c>\\d{1,4})"
              + "(?:(?:T|,? +)(?<hour>\\d{1,2}):(?<minute>\\d\\d)(?::(?<second>\\d\\d)(?:[.,](?<fraction>\\d+))?)?"
              + "(?:\\h?(?<half>[ap])m)? ?(?:Z|UTC|GMT|(?<offset>[-+]\\d\\d(?::?\\d\\d)?))?)?");
  private static final Pattern ZONE = Pattern.compile("(?i):.*(?:Z|UTC|GMT|[-+]\\d\\d)");
  private static final String PLAIN_ISO = "0000-00-00T00:00:00";
  private static final List<String> MONTHS =
      List.of("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec");
  private static final int LAST_SHORT_YEAR = 69;

  /** A date such as 01/02/2024 was met, and nothing has said which number is the day. */
  private static final class OrderUnknown extends RuntimeException {
    private static final long serialVersionUID = 1L;

    OrderUnknown(@Nullable String message) {
      super(message);
    }
  }

  private Timestamps() {}

  /**
   * Reads a file. If a date could be read two ways, it takes the one way that suits them all.
   *
   * @param key the setting that says which, for a message
   */
  public static <T> T inEitherOrder(Order stated, String key, Function<Order, T> read) {
    try {
      return read.apply(stated);
    } catch (OrderUnknown first) {
      List<T> readings = new ArrayList<>();
      List<String> failures = new ArrayList<>();
      for (Order order : List.of(Order.DAY_FIRST, Order.MONTH_FIRST)) {
        try {
          readings.add(read.apply(order));
        } catch (InputException e) {
          failures.add(e.getMessage());
        }
      }
      if (readings.size() == 1) {
        return readings.get(0);
      }
      boolean failsEitherWay = failures.size() == 2 && failures.get(0).equals(failures.get(1));
      throw new InputException(
          failsEitherWay
              ? failures.get(0)
              : first.getMessage() + " Add --set " + key + "=dayFirst or monthFirst.");
    }
  }

  /** Reads a cell of the table's current row. The result is empty if the text is not a date. */
  public static OptionalDouble parse(
      String text, Order order, boolean keepsFraction, TableReader table) {
    if (isPlainIso(text)) {
      return parsePlainIso(text);
    }
    Matcher parts = DATE_AND_TIME.matcher(text);
    if (!parts.matches()) {
      return OptionalDouble.empty();
    }
    boolean eitherWay = parts.group("a").length() <= 2 && parts.group("b").length() <= 2;
    if (eitherWay && order == Order.AUTO && !parts.group("mark").equals(".")) {
      String problem =
          "the date \"%s\" is ambiguous, and the file's other dates do not settle it."
              .formatted(text);
      throw new OrderUnknown(table.error(problem).getMessage());
    }
    try {
      LocalDate date = date(parts, eitherWay && order == Order.MONTH_FIRST);
      String offset = parts.group("offset");
      String fraction = keepsFraction ? parts.group("fraction") : null;
      long seconds = date.toEpochSecond(time(parts), ZoneOffset.of(offset == null ? "Z" : offset));
      return OptionalDouble.of(
          (double) seconds + (fraction == null ? 0 : Double.parseDouble("." + fraction)));
    } catch (DateTimeException | NumberFormatException e) {
      return OptionalDouble.empty();
    }
  }

  public static boolean resembles(String text) {
    return isPlainIso(text) || DATE_AND_TIME.matcher(text).matches();
  }

  /** Whether the text is a date that does not say its zone. */
  public static boolean isLocal(String text) {
    return isPlainIso(text) || (resembles(text) && !ZONE.matcher(text).find());
  }

  /** Most logs have several such times on each row, and they need no pattern. */
  private static boolean isPlainIso(String text) {
    boolean matches = text.length() == PLAIN_ISO.length();
    for (int at = 0; matches && at < text.length(); at++) {
      char c = text.charAt(at);
      char wanted = PLAIN_ISO.charAt(at);
      matches = wanted == '0' ? c >= '0' && c <= '9' : c == wanted || (wanted == 'T' && c == ' ');
    }
    return matches;
  }

  private static OptionalDouble parsePlainIso(String text) {
    try {
      var date = LocalDate.of(digits(text, 0, 4), digits(text, 5, 7), digits(text, 8, 10));
      var time = LocalTime.of(digits(text, 11, 13), digits(text, 14, 16), digits(text, 17, 19));
      return OptionalDouble.of((double) date.toEpochSecond(time, ZoneOffset.UTC));
    } catch (DateTimeException e) {
      return OptionalDouble.empty();
    }
  }

  private static int digits(String text, int from, int to) {
    return Integer.parseInt(text, from, to, 10);
  }

  private static LocalDate date(Matcher parts, boolean monthFirst) {
    String a = parts.group("a");
    String b = parts.group("b");
    String c = parts.group("c");
    if (monthFirst || Character.isLetter(a.charAt(0))) {
      return LocalDate.of(year(c), month(a), Integer.parseInt(b));
    }
    return a.length() == 4
        ? LocalDate.of(year(a), month(b), Integer.parseInt(c))
        : LocalDate.of(year(c), month(b), Integer.parseInt(a));
  }

  private static int year(String digits) {
    int year = Integer.parseInt(digits);
    return digits.length() > 2 ? year : year + (year > LAST_SHORT_YEAR ? 1900 : 2000);
  }

  private static int month(String text) {
    return text.length() <= 2
        ? Integer.parseInt(text)
        : 1 + MONTHS.indexOf(text.substring(0, 3).toLowerCase(Locale.ROOT));
  }

  private static LocalTime time(Matcher parts) {
    if (parts.group("hour") == null) {
      return LocalTime.MIDNIGHT;
    }
    int hour = Integer.parseInt(parts.group("hour"));
    String half = parts.group("half");
    String second = parts.group("second");
    return LocalTime.of(
        half == null ? hour : hour % 12 + (half.equalsIgnoreCase("p") ? 12 : 0),
        Integer.parseInt(parts.group("minute")),
        second == null ? 0 : Integer.parseInt(second));
  }
}
