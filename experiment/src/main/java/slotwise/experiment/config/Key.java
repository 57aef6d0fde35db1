package slotwise.experiment.config;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;

/**
 * A config key, with its type, its default and a line of help. Where users name the entries of a
 * section, one key stands for all of them and says GROUP, NAME or STAGE: machines.GROUP.speed.
 *
 * @param defaultText the default as a config would write it, or {@link #NO_DEFAULT}
 */
public record Key<T>(String name, String defaultText, ValueType<T> type, String help) {
  public static final String NO_DEFAULT = "not set";

  private static final List<String> USERS_NAMES = List.of("GROUP", "NAME", "STAGE");

  /** An enum constant as configs and JSON write it, in camel case. */
  public static String nameOf(Enum<?> constant) {
    var name = new StringBuilder(constant.name().toLowerCase(Locale.ROOT));
    for (int at = name.indexOf("_"); at >= 0; at = name.indexOf("_")) {
      name.deleteCharAt(at).setCharAt(at, Character.toUpperCase(name.charAt(at)));
    }
    return name.toString();
  }

  /** The allowed values in words, such as "a number from 0 to 1". */
  public String allowed() {
    return type.allowed();
  }

  public T defaultValue() {
    return type.read(defaultSetting("the default"));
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
    List<String> parts = new ArrayList<>();
    for (String part : partsOf(name)) {
      parts.add(USERS_NAMES.contains(part) ? next.next() : part);
    }
    return new Key<>(String.join(".", parts), defaultText, type, help);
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
    return partsOf(key).get(0);
  }

  /** A default is plain words, so it needs no YAML parser, which is slow to start. */
  Setting defaultSetting(String place) {
    if (!defaultText.startsWith("[")) {
      return new Setting(name, defaultText, place);
    }
    String items = defaultText.substring(1, defaultText.length() - 1).replace(" ", "");
    return new Setting(
        name, items.isEmpty() ? List.of() : List.of(items.split(",", -1)), true, place);
  }

  boolean isUserNamed() {
    return !Collections.disjoint(partsOf(name), USERS_NAMES);
  }

  boolean isFile() {
    return type == ValueType.FILE;
  }

  /** Whether this declares the key that a user wrote. */
  boolean matches(String written) {
    List<String> ours = partsOf(name);
    List<String> theirs = partsOf(written);
    boolean same = ours.size() == theirs.size();
    for (int i = 0; same && i < ours.size(); i++) {
      same = USERS_NAMES.contains(ours.get(i)) || ours.get(i).equals(theirs.get(i));
    }
    return same;
  }

  private static List<String> partsOf(String key) {
    return List.of(key.split("\\.", -1));
  }
}
