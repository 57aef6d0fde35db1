package slotwise.experiment.config;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import slotwise.env.InputException;

/** Lays one source of settings over a config, and refuses unknown keys and bad values. */
final class Overlay {
  private Overlay() {}

  /** Relative paths start at the folder. */
  static Config merge(
      Config inherited,
      Map<String, Setting> layer,
      Path folder,
      boolean isFile,
      Function<Setting, Config.Source> sourceOf) {
    ConfigSchema schema = inherited.schema();
    Map<String, Setting> merged = new LinkedHashMap<>();
    inherited.under("").forEach(setting -> merged.put(setting.key(), setting));
    schema.rules().giveWay(layer, isFile, merged);
    Map<String, Config.Source> sources = new HashMap<>();
    inherited.chosen().stream()
        .filter(setting -> setting.equals(merged.get(setting.key())))
        .forEach(setting -> sources.put(setting.key(), inherited.sourceOf(setting)));
    for (Setting written : layer.values()) {
      Setting setting = schema.rules().admit(written, merged.keySet());
      Key<?> key = schema.find(setting.key()).orElseThrow(() -> unknownKey(written, inherited));
      key.type().read(setting);
      if (key.isFile() && !setting.is("none")) {
        Path file = folder.resolve(setting.text());
        setting = setting.withText(file.toAbsolutePath().toString());
      }
      merged.put(setting.key(), setting);
      sources.put(
          setting.key(),
          schema.isBundled(setting) ? Config.Source.SLOTWISE : sourceOf.apply(setting));
    }
    return new Config(schema, inherited.allSchemas(), merged, sources, inherited.heldCode());
  }

  private static InputException unknownKey(Setting setting, Config config) {
    String section = Key.sectionOf(setting.key());
    String near =
        config.under(section + ".").stream()
            .map(known -> known.key().substring(section.length() + 1))
            .collect(Collectors.joining(", "));
    String hint =
        near.isEmpty()
            ? "Keys start with " + sections(config) + "." + otherBase(section, config)
            : "Under " + section + " the keys are " + near + ".";
    return new InputException(setting.place() + ": unknown key " + setting.key() + ". " + hint);
  }

  private static String sections(Config config) {
    return Stream.concat(
            config.under("").stream().map(Setting::key),
            config.schema().keys().stream().map(Key::name))
        .map(Key::sectionOf)
        .distinct()
        .collect(Collectors.joining(", "));
  }

  /** The first kind is left out, since its configs need no base. */
  private static String otherBase(String section, Config config) {
    return config.allSchemas().stream()
        .skip(1)
        .filter(
            other -> other.keys().stream().anyMatch(key -> key.name().startsWith(section + ".")))
        .findFirst()
        .map(other -> " It is a key of configs that say base: " + other.root().name() + ".")
        .orElse("");
  }
}
