package slotwise.experiment.config;

import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import slotwise.env.InputException;

/**
 * One config value, with typed readers whose errors name the place and the way out.
 *
 * @param items the value's text: one item, or several if it is a list
 * @param place where the user wrote it, such as "my.yaml, line 4"
 */
public record Setting(String key, List<String> items, boolean isList, String place) {
  public InputException error(String problem) {
    return new InputException(place + ": " + key + " is " + this + ", but " + problem);
  }

  Setting withText(String text) {
    return new Setting(key, List.of(text), false, place);
  }

  boolean isFromCommandLine() {
    return place.startsWith("--");
  }

  /** Whether it is a bundled config's value, and not one that the user wrote. */
  boolean isFromBundledConfig() {
    return Config.BUNDLED.stream().anyMatch(name -> place.startsWith(name + ", line "));
  }

  public boolean is(String word) {
    return !isList && items.get(0).equalsIgnoreCase(word);
  }

  public String text() {
    if (isList) {
      throw error("must be a single value.");
    }
    return items.get(0);
  }

  public int whole(int min, int max) {
    return (int) wholeOf(text(), min, max);
  }

  public long anyWhole() {
    return wholeOf(text(), Long.MIN_VALUE, Long.MAX_VALUE);
  }

  /** A list of 1 to {@code maxCount} whole numbers. A single value counts as a list of one. */
  public List<Integer> wholes(int min, int max, int maxCount) {
    requireCount(maxCount);
    return items.stream().map(item -> (int) wholeOf(item, min, max)).toList();
  }

  public double number(double min, double max) {
    return numberOf(text(), min, max);
  }

  public List<Double> numbers(double min, double max, int maxCount) {
    requireCount(maxCount);
    return items.stream().map(item -> numberOf(item, min, max)).toList();
  }

  public boolean flag() {
    return oneOf(List.of("true", "false")).equals("true");
  }

  /** Returns the option as it is spelled in the list. */
  public String oneOf(List<String> options) {
    return optionOf(text(), options);
  }

  public List<String> someOf(List<String> options) {
    return items.stream().map(item -> optionOf(item, options)).distinct().toList();
  }

  /** An enum constant, which a config writes in camel case. */
  public <E extends Enum<E>> E choice(Class<E> type) {
    List<E> constants = List.of(type.getEnumConstants());
    List<String> names = constants.stream().map(Setting::nameOf).toList();
    return constants.get(names.indexOf(oneOf(names)));
  }

  public static String nameOf(Enum<?> constant) {
    return Pattern.compile("_(.)")
        .matcher(constant.name().toLowerCase(Locale.ROOT))
        .replaceAll(match -> match.group(1).toUpperCase(Locale.ROOT));
  }

  @Override
  public String toString() {
    return isList ? items.toString() : items.get(0).isEmpty() ? "empty" : items.get(0);
  }

  private void requireCount(int maxCount) {
    if (items.isEmpty() || items.size() > maxCount) {
      throw error("must hold 1 to " + maxCount + " values.");
    }
  }

  private String optionOf(String item, List<String> options) {
    return options.stream()
        .filter(item::equalsIgnoreCase)
        .findFirst()
        .orElseThrow(() -> error("the choices are " + String.join(", ", options) + "."));
  }

  private long wholeOf(String item, long min, long max) {
    try {
      long value = new BigDecimal(item).longValueExact();
      if (value >= min && value <= max) {
        return value;
      }
    } catch (NumberFormatException | ArithmeticException expected) {
      // Gets the same message as a number out of range.
    }
    throw error(
        "needs "
            + (isList ? "whole numbers" : "a whole number")
            + " from "
            + min
            + " to "
            + max
            + ".");
  }

  private double numberOf(String item, double min, double max) {
    try {
      double value = new BigDecimal(item).doubleValue();
      if (value >= min && value <= max) {
        return value;
      }
    } catch (NumberFormatException expected) {
      // Gets the same message as a number out of range.
    }
    throw error(
        "needs "
            + (isList ? "numbers" : "a number")
            + " from "
            + plain(min)
            + " to "
            + plain(max)
            + ".");
  }

  private static String plain(double value) {
    return BigDecimal.valueOf(value).stripTrailingZeros().toPlainString();
  }
}
