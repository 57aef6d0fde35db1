package slotwise.experiment.config;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The keys and the bundled configs of one kind of environment. */
public final class ConfigSchema {
  private final String name;
  private final List<BundledConfig> bundled;
  private final List<Key<?>> keys;
  private final Map<String, Key<?>> byName = new HashMap<>();
  private final OverlayRules rules;

  /**
   * Every kind has the {@link TrainingKeys} besides its own.
   *
   * @param bundled the names of its files in configs/. The first is the root, which has no base
   */
  public ConfigSchema(String name, List<String> bundled, KeyTable own, OverlayRules rules) {
    own.addMissing(TrainingKeys.KEYS);
    this.name = name;
    this.bundled = bundled.stream().map(BundledConfig::new).toList();
    this.keys = own.keys();
    this.rules = rules;
    keys.forEach(key -> byName.put(key.name(), key));
  }

  public String name() {
    return name;
  }

  /** The root comes first. */
  public List<BundledConfig> bundled() {
    return bundled;
  }

  /** The bundled config that holds the defaults, and that the kind's other configs start from. */
  public BundledConfig root() {
    return bundled.get(0);
  }

  public List<Key<?>> keys() {
    return keys;
  }

  /** The declaration of a key as a user writes it, such as machines.fast.speed. */
  public Optional<Key<?>> find(String written) {
    return Optional.<Key<?>>ofNullable(byName.get(written))
        .or(() -> keys.stream().filter(key -> key.matches(written)).findFirst());
  }

  /** What may follow the user's name in a section: count, capacity and so on under machines. */
  public List<String> fieldsOf(String section) {
    return keys.stream()
        .filter(key -> key.section().equals(section))
        .map(key -> key.name().split("\\.", 3)[2])
        .toList();
  }

  /** Whether the setting is a default, or was written in a bundled config. */
  boolean isBundled(Setting setting) {
    return bundled.contains(new BundledConfig(setting.place().split(", line ", 2)[0]));
  }

  OverlayRules rules() {
    return rules;
  }

  Setting defaultOf(Key<?> key) {
    return key.defaultSetting(root().name());
  }
}
