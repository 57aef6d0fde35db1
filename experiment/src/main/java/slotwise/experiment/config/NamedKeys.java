package slotwise.experiment.config;

import java.util.Collection;
import java.util.List;
import java.util.regex.Pattern;
import slotwise.env.InputException;

/** The keys of a section whose entries the user names, such as stages.QA.instances. */
final class NamedKeys {
  private static final Pattern NAME =
      Pattern.compile("[\\p{L}\\p{N}](?:[\\p{L}\\p{N}_ -]{0,62}[\\p{L}\\p{N}_])?");

  private NamedKeys() {}

  /** The names in a section, in the order they were written. */
  static List<String> names(Config settings, String section) {
    return settings.under(section).stream()
        .map(setting -> nameIn(setting.key()))
        .distinct()
        .toList();
  }

  private static String nameIn(String key) {
    return key.split("\\.", -1)[1];
  }

  /**
   * The setting under the name as an earlier key spells it, so that letter case makes no new entry.
   */
  static Setting respelled(Setting setting, Collection<String> earlierKeys) {
    String key = setting.key();
    int end = key.indexOf('.', key.indexOf('.') + 1) + 1;
    return earlierKeys.stream()
        .filter(earlier -> earlier.regionMatches(true, 0, key, 0, end))
        .findFirst()
        .map(
            earlier ->
                new Setting(
                    earlier.substring(0, end) + key.substring(end),
                    setting.items(),
                    setting.isList(),
                    setting.place()))
        .orElse(setting);
  }

  /** Refuses a key unless it is the section, a name and one of the fields. */
  static void check(Setting setting, List<String> fields) {
    List<String> parts = List.of(setting.key().split("\\.", -1));
    String field =
        parts.size() < 3
            ? ""
            : parts.get(2) + (parts.size() == 3 ? "" : parts.size() == 4 ? ".STAGE" : "?");
    if (!fields.contains(field)) {
      throw new InputException(
          "%s: unknown key %s. Under %s.NAME the keys are %s, and a name has no dot."
              .formatted(setting.place(), setting.key(), parts.get(0), String.join(", ", fields)));
    }
    if (!NAME.matcher(parts.get(1)).matches()) {
      throw new InputException(
          "%s: the name \"%s\" must be up to 64 letters, digits, spaces, _ and -."
              .formatted(setting.place(), parts.get(1)));
    }
  }
}
