package slotwise.experiment.config;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import slotwise.env.InputException;

/**
 * Finds the keys that a user set in vain. A key on the command line must take effect in that very
 * command. A key in a file or a program must take effect in some command, since one config serves
 * both training and evaluation.
 */
public final class UnusedKeys {
  /** Says which keys of one kind of environment have no effect, and why. */
  @FunctionalInterface
  public interface Finder {
    void find(Config config, Usage usage, UnusedKeys unused);
  }

  private final ConfigSchema schema;
  private final Usage usage;
  private final Map<String, String> reasons = new HashMap<>();

  private UnusedKeys(Config config, Usage usage, Finder finder) {
    schema = config.schema();
    this.usage = usage;
    if (usage.task() == Usage.Task.INSPECT) {
      for (String section :
          List.of("objective", "waitLimit", "waitPenalty", "network", "train", "eval")) {
        addSection("inspect only reads the file", section);
      }
    }
    TrainingKeys.findUnused(config, usage, this);
    finder.find(config, usage, this);
  }

  /** The refusal of each key that was set in vain, by its name. */
  public static Map<String, InputException> in(Config config, Usage usage, Finder finder) {
    var now = new UnusedKeys(config, usage, finder);
    var ever = new UnusedKeys(config, Usage.FULL, finder);
    Map<String, InputException> refusals = new LinkedHashMap<>();
    for (Setting setting : config.chosen()) {
      String declared = config.schema().find(setting.key()).orElseThrow().name();
      String reason = (config.isOption(setting) ? now : ever).reasons.get(declared);
      // With none, a user only turns something off.
      if (reason != null && now.reasons.containsKey(declared) && !setting.is("none")) {
        refusals.put(setting.key(), refusal(setting, reason));
      }
    }
    return refusals;
  }

  public static void refuse(Config config, Usage usage, Finder finder) {
    throwFirst(in(config, usage, finder));
  }

  public static void throwFirst(Map<String, InputException> refusals) {
    if (!refusals.isEmpty()) {
      throw refusals.values().iterator().next();
    }
  }

  /** For keys that prove useless only as the work begins, such as once a file's format is known. */
  public static void refuse(Config config, String reason, Predicate<Setting> isUnused) {
    config.chosen().stream()
        .filter(isUnused)
        .findFirst()
        .ifPresent(
            setting -> {
              throw refusal(setting, reason);
            });
  }

  /** The reason follows a "because". Of two for one key, the first is given. */
  public void add(String reason, Key<?>... keys) {
    for (Key<?> key : keys) {
      reasons.putIfAbsent(key.name(), reason);
    }
  }

  /** Adds keys that a config file may keep, since they would act on another command's workload. */
  public void addForThisWorkload(String reason, Key<?>... keys) {
    if (!usage.equals(Usage.FULL)) {
      add(reason, keys);
    }
  }

  /** Adds all keys of a section, and so also those that it gains later, but for these. */
  public void addSection(String reason, String section, Key<?>... used) {
    List<String> kept = Stream.of(used).map(Key::name).toList();
    schema.keys().stream()
        .filter(key -> key.section().equals(section) && !kept.contains(key.name()))
        .forEach(key -> add(reason, key));
  }

  private static InputException refusal(Setting setting, String reason) {
    return setting.error("it would have no effect, because " + reason + ". Remove it.");
  }
}
