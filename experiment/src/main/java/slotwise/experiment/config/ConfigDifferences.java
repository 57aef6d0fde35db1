package slotwise.experiment.config;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Says in words how two configs of one kind differ. */
public final class ConfigDifferences {
  private ConfigDifferences() {}

  /** Phrases such as "objective is slowdown, not completionTime", for these keys only. */
  public static List<String> of(Config ours, Config theirs, List<Key<?>> keys) {
    Set<String> phrases = new LinkedHashSet<>();
    for (Key<?> key : keys) {
      if (!key.isUserNamed()) {
        difference(ours, theirs, key).ifPresent(phrases::add);
        continue;
      }
      Set<String> names = new TreeSet<>(ours.namesIn(key.section()));
      Set<String> others = new TreeSet<>(theirs.namesIn(key.section()));
      if (!names.equals(others)) {
        phrases.add(
            "the %s are %s, not %s".formatted(key.section(), listed(names), listed(others)));
      }
      names.retainAll(others);
      names.forEach(name -> difference(ours, theirs, key.named(name)).ifPresent(phrases::add));
    }
    return List.copyOf(phrases);
  }

  private static String listed(Set<String> names) {
    return names.isEmpty() ? "none" : names.toString();
  }

  /** A value of auto may stand for any other, so it differs from none of them. */
  private static Optional<String> difference(Config ours, Config theirs, Key<?> key) {
    Setting one = settingOf(ours, key);
    Setting other = settingOf(theirs, key);
    return one.is("auto")
            || other.is("auto")
            || one.items().equals(other.items())
            || key.type().read(one).equals(key.type().read(other))
        ? Optional.empty()
        : Optional.of("%s is %s, not %s".formatted(key, one, other));
  }

  private static Setting settingOf(Config config, Key<?> key) {
    Setting written = config.setting(key);
    return written.is("none") ? config.schema().defaultOf(key) : written;
  }
}
