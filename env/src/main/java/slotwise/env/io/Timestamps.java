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
  private static final List<String> MONTHS =
      List.of("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec");
  private static final int LAST_SHORT_YEAR = 69;

  /** A date such as 01/02/2024 was met, and nothing has said which number is the day. */
  private static final class OrderUnknown extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final String explanation;

    OrderUnknown(String explanation) {
      this.explanation = explanation;
    }

    String explanation() {
      return explanation;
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
              : first.explanation() + " Add --set " + key + "=dayFirst or monthFirst.");
    }
  }

  /** As {@link #parseExactly}, in whole seconds. */
  public static OptionalDouble parse(
      String text, Order order, Function<String, InputException> error) {
    return parse(text, order, error, false);
  }

  /** Empty if the text is not a date. {@code error} puts a problem in its place in the file. */
  public static OptionalDouble parseExactly(
      String text, Order order, Function<String, InputException> error) {
    return parse(text, order, error, true);
  }

  private static OptionalDouble parse(
      String text, Order order, Function<String, InputException> error, boolean keepsFraction) {
    Matcher parts = DATE_AND_TIME.matcher(text);
    if (!parts.matches()) {
      return OptionalDouble.empty();
    }
    boolean eitherWay = parts.group("a").length() <= 2 && parts.group("b").length() <= 2;
    if (eitherWay && order == Order.AUTO && !parts.group("mark").equals(".")) {
      InputException placed =
          error.apply(
              "the date \""
                  + text
                  + "\" is ambiguous, and the file's other dates do not settle it.");
      throw new OrderUnknown(String.valueOf(placed.getMessage()));
    }
    try {
      LocalDate date =
          date(
              parts.group("a"),
              parts.group("b"),
              parts.group("c"),
              eitherWay && order == Order.MONTH_FIRST);
      String offset = parts.group("offset");
      String fraction = keepsFraction ? parts.group("fraction") : null;
      return OptionalDouble.of(
          (fraction == null ? 0 : Double.parseDouble("." + fraction))
              + (double)
                  date.toEpochSecond(
                      time(parts), offset == null ? ZoneOffset.UTC : ZoneOffset.of(offset)));
    } catch (DateTimeException | NumberFormatException e) {
      return OptionalDouble.empty();
    }
  }

  public static boolean resembles(String text) {
    return DATE_AND_TIME.matcher(text).matches();
  }

  private static LocalDate date(String a, String b, String c, boolean monthFirst) {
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
