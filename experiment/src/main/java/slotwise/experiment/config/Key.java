package slotwise.experiment.config;

import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A config key, with its type, its default and a line of help. Where users name the entries of a
 * section, one key stands for all of them and has capitals for the name: machines.GROUP.speed.
 *
 * @param defaultText the default as a config would write it, or {@link #NO_DEFAULT}
 */
public record Key<T>(String name, String defaultText, ValueType<T> type, String help) {
  public static final String NO_DEFAULT = "not set";

  private static final Pattern USERS_NAME = Pattern.compile("\\b[A-Z]+\\b");
  private static final Pattern UNDERSCORE = Pattern.compile("_(.)");

  /** An enum constant as configs and JSON write it, in camel case. */
  public static String nameOf(Enum<?> constant) {
    return UNDERSCORE
        .matcher(constant.name().toLowerCase(Locale.ROOT))
        .replaceAll(match -> match.group(1).toUpperCase(Locale.ROOT));
  }

  /** The allowed values in words, such as "a number from 0 to 1". */
  public String allowed() {
    return type.allowed();
  }

  public T defaultValue() {
    return type.read(ConfigYaml.readValue(name, defaultText, "the default"));
  }

  /** The part of the name before its first dot. */
  public String section() {
    return sectionOf(name);
  }

  /**
   * The key of one entry, such as machines.fast.speed. It takes a name for each word in capitals.
   */
  public Key<T> named(String... names) {
    Iterator<String> next = List.of(names).iterator();
    String filled =
        USERS_NAME.matcher(name).replaceAll(match -> Matcher.quoteReplacement(next.next()));
    return new Key<>(filled, defaultText, type, help);
  }

  public Key<T> withDefault(String text) {
    return new Key<>(name, text, type, help);
  }

  public Key<T> withHelp(String text) {
    return new Key<>(name, defaultText, type, text);
  }

  @Override
  public String toString() {
    return name;
  }

  static String sectionOf(String key) {
    return key.split("\\.", 2)[0];
  }

  boolean isUserNamed() {
    return USERS_NAME.matcher(name).find();
  }

  boolean isFile() {
    return type == ValueType.FILE;
  }

  /** Whether this declares the key that a user wrote. */
  boolean matches(String written) {
    return isUserNamed()
        ? written.matches(USERS_NAME.matcher(name.replace(".", "\\.")).replaceAll("[^.]*"))
        : written.equals(name);
  }
}
