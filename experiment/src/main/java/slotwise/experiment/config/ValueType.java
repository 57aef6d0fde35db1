package slotwise.experiment.config;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import slotwise.env.InputException;
import slotwise.experiment.code.UserCode;

/** The values that a key allows. It reads them from text, and its errors name the way out. */
public final class ValueType<T> {
  public static final ValueType<String> TEXT = of("a name", Setting::text);
  public static final ValueType<List<String>> NAMES = of("a list of names", Setting::items);
  public static final ValueType<Boolean> FLAG =
      of(
          "true or false",
          value -> optionOf(value, value.text(), List.of("true", "false")).equals("true"));
  public static final ValueType<Long> SEED =
      of("any whole number", value -> wholeOf(value, value.text(), Long.MIN_VALUE, Long.MAX_VALUE));

  /** A relative path in a config file starts from that file's folder. */
  public static final ValueType<Optional<Path>> FILE =
      of("a file", value -> Path.of(value.text())).or("none");

  /** The name of a user's class. */
  public static final ValueType<String> CODE =
      new ValueType<>(
          "a Java file",
          value ->
              Optional.of(value.text())
                  .filter(UserCode::isName)
                  .orElseThrow(() -> value.error("must be a file whose name ends in .java.")),
          "",
          true);

  private final String allowed;
  private final Function<Setting, T> reader;
  private final String wordForEmpty;
  private final boolean takesCode;

  private ValueType(
      String allowed, Function<Setting, T> reader, String wordForEmpty, boolean takesCode) {
    this.takesCode = takesCode;
    this.allowed = allowed;
    this.reader = reader;
    this.wordForEmpty = wordForEmpty;
  }

  /** A type of its own, whose reader throws {@link Setting#error} at a value that it refuses. */
  public static <T> ValueType<T> of(String allowed, Function<Setting, T> reader) {
    return new ValueType<>(allowed, reader, "", false);
  }

  public static ValueType<Integer> whole(int min, int max) {
    return of(
        "a whole number" + range(min, max), value -> (int) wholeOf(value, value.text(), min, max));
  }

  public static ValueType<Double> number(double min, double max) {
    return of("a number" + range(min, max), value -> numberOf(value, value.text(), min, max));
  }

  /** A list of 1 to {@code most} whole numbers. A single value counts as a list of one. */
  public static ValueType<List<Integer>> wholes(int min, int max, int most) {
    return of(
        "up to " + most + " whole numbers" + range(min, max),
        value -> items(value, most).map(item -> (int) wholeOf(value, item, min, max)).toList());
  }

  public static ValueType<List<Double>> numbers(double min, double max, int most) {
    return of(
        "up to " + most + " numbers" + range(min, max),
        value -> items(value, most).map(item -> numberOf(value, item, min, max)).toList());
  }

  public static ValueType<String> oneOf(String... options) {
    return oneOf(List.of(options));
  }

  /** Takes an option in any letter case, and gives it as it is spelled in the list. */
  public static ValueType<String> oneOf(List<String> options) {
    return of(
        "one of " + String.join(", ", options), value -> optionOf(value, value.text(), options));
  }

  public static ValueType<List<String>> someOf(List<String> options) {
    return of(
        "some of " + String.join(", ", options),
        value ->
            value.items().stream().map(item -> optionOf(value, item, options)).distinct().toList());
  }

  /** A name of this type, or else that of a user's class. */
  public static ValueType<String> orCode(ValueType<String> builtIn) {
    return new ValueType<>(
        builtIn.allowed + ", or a Java file",
        value -> UserCode.isName(value.text()) ? value.text() : readBesideCode(builtIn, value),
        "",
        true);
  }

  /** Names of this type, among which those of users' classes may stand. */
  public static ValueType<List<String>> withCode(ValueType<List<String>> builtIn) {
    return new ValueType<>(
        builtIn.allowed + ", and Java files",
        value ->
            value.items().stream()
                .flatMap(
                    item ->
                        UserCode.isName(item)
                            ? Stream.of(item)
                            : readBesideCode(builtIn, value.withText(item)).stream())
                .distinct()
                .toList(),
        "",
        true);
  }

  private static <T> T readBesideCode(ValueType<T> builtIn, Setting value) {
    try {
      return builtIn.read(value);
    } catch (InputException e) {
      throw new InputException(e.getMessage() + " Or name a .java file of your own.");
    }
  }

  /** An enum constant, which a config writes in camel case. */
  public static <E extends Enum<E>> ValueType<E> choice(Class<E> type) {
    List<E> constants = List.of(type.getEnumConstants());
    List<String> names = constants.stream().map(Key::nameOf).toList();
    return of(
        oneOf(names).allowed,
        value -> constants.get(names.indexOf(optionOf(value, value.text(), names))));
  }

  /** The same values, put in other words. */
  public ValueType<T> describedAs(String words) {
    return new ValueType<>(words, reader, wordForEmpty, takesCode);
  }

  /** Also allows a word, such as none or auto, which reads as an empty value. */
  public ValueType<Optional<T>> or(String word) {
    return new ValueType<>(
        allowed + ", or " + word,
        value -> value.is(word) ? Optional.empty() : Optional.of(read(value)),
        word,
        takesCode);
  }

  /** Refuses the values that fail a test. The problem follows the "but" of the message. */
  public ValueType<T> where(Predicate<T> test, String problem) {
    return of(
        allowed,
        value -> Optional.of(read(value)).filter(test).orElseThrow(() -> value.error(problem)));
  }

  /** The allowed values in words, such as "a number from 0 to 1". */
  public String allowed() {
    return allowed;
  }

  public T read(Setting value) {
    return reader.apply(value);
  }

  boolean takesCode() {
    return takesCode;
  }

  /** The setting that reads as this value. */
  Setting write(String key, T value, String place) {
    Object plain =
        value instanceof Optional<?> optional
            ? optional.map(Object.class::cast).orElse(wordForEmpty)
            : value;
    return plain instanceof List<?> list
        ? new Setting(key, list.stream().map(ValueType::textOf).toList(), true, place)
        : new Setting(key, textOf(plain), place);
  }

  private static String textOf(Object value) {
    if (value instanceof Double number && Double.isFinite(number)) {
      return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
    }
    return value instanceof Enum<?> constant ? Key.nameOf(constant) : value.toString();
  }

  private static String range(Number min, Number max) {
    return " from " + textOf(min) + " to " + textOf(max);
  }

  private static Stream<String> items(Setting value, int most) {
    if (value.items().isEmpty() || value.items().size() > most) {
      throw value.error("must hold 1 to " + most + " values.");
    }
    return value.items().stream();
  }

  private static String optionOf(Setting value, String item, List<String> options) {
    for (String option : options) {
      if (option.equalsIgnoreCase(item)) {
        return option;
      }
    }
    throw value.error("the choices are " + String.join(", ", options) + ".");
  }

  private static long wholeOf(Setting value, String item, long min, long max) {
    try {
      long whole = new BigDecimal(item).longValueExact();
      if (whole >= min && whole <= max) {
        return whole;
      }
    } catch (NumberFormatException | ArithmeticException expected) {
      // Gets the same message as a number out of range.
    }
    throw value.error(
        (value.isList() ? "needs whole numbers" : "needs a whole number") + range(min, max) + ".");
  }

  private static double numberOf(Setting value, String item, double min, double max) {
    try {
      double number = new BigDecimal(item).doubleValue();
      if (number >= min && number <= max) {
        return number;
      }
    } catch (NumberFormatException expected) {
      // Gets the same message as a number out of range.
    }
    throw value.error(
        (value.isList() ? "needs numbers" : "needs a number") + range(min, max) + ".");
  }
}
