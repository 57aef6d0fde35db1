package slotwise.experiment.config;

import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.yaml.snakeyaml.reader.UnicodeReader;
import slotwise.env.InputException;
import slotwise.train.run.RunFolder;

/** Loads bundled configs and YAML files. A config is of the same kind as its base. */
public final class ConfigLoader {
  /** No run has saved fewer keys. */
  private static final int LISTS_ALL_KEYS = 40;

  private final List<ConfigSchema> schemas;
  private final Map<String, ConfigSchema> schemaOfBundled = new LinkedHashMap<>();

  /** A file that names no base starts from the first schema's root. */
  public ConfigLoader(List<ConfigSchema> schemas) {
    this.schemas = List.copyOf(schemas);
    for (ConfigSchema schema : schemas) {
      schema.bundled().forEach(config -> schemaOfBundled.put(config.name(), schema));
    }
  }

  public List<String> bundledNames() {
    return List.copyOf(schemaOfBundled.keySet());
  }

  /** Loads a bundled config by name, or else a YAML file. */
  public Config load(String nameOrPath) {
    ConfigSchema schema = schemaOfBundled.get(nameOrPath);
    if (schema != null) {
      return bundled(new BundledConfig(nameOrPath), schema);
    }
    if (!Files.isRegularFile(Path.of(nameOrPath))) {
      throw new InputException(
          "%s is neither a file nor a bundled config (%s)."
              .formatted(nameOrPath, String.join(", ", bundledNames())));
    }
    return load(Path.of(nameOrPath));
  }

  public Config load(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      Map<String, Setting> layer = ConfigYaml.read(new UnicodeReader(in), file.toString());
      Config base = takeBase(layer);
      Predicate<Setting> isChosen = chosenIn(file, layer.size(), base.schema());
      return CodeOverlay.merge(
          base,
          layer,
          file.resolveSibling(""),
          true,
          setting -> isChosen.test(setting) ? Config.Source.USER : Config.Source.SLOTWISE);
    } catch (IOException e) {
      throw InputException.unreadable(file, e);
    }
  }

  /** Reads what {@link Config#toYaml} wrote. It reads none of the Java files that it names. */
  public Config parse(String yaml) {
    return overBase(ConfigYaml.read(new StringReader(yaml), "a saved config"));
  }

  /**
   * A run's config.yaml lists every key, whether or not the run used it. In a user's copy of such a
   * list, the choices are the values that no bundled config has.
   */
  private Predicate<Setting> chosenIn(Path file, int settings, ConfigSchema schema) {
    if (settings < LISTS_ALL_KEYS) {
      return setting -> true;
    }
    if (file.endsWith(RunFolder.CONFIG)) {
      return setting -> false;
    }
    List<Config> bundled =
        schema.bundled().stream().map(config -> bundled(config, schema)).toList();
    return setting -> bundled.stream().noneMatch(config -> config.holds(setting));
  }

  private Config bundled(BundledConfig config, ConfigSchema schema) {
    Map<String, Setting> settings = config.settings();
    if (!config.name().equals(schema.root().name())) {
      return overBase(settings);
    }
    for (Key<?> key : schema.keys()) {
      if (!key.isUserNamed()) {
        settings.putIfAbsent(key.name(), schema.defaultOf(key));
      }
    }
    return new Config(schema, schemas, settings, Map.of(), Map.of());
  }

  private Config overBase(Map<String, Setting> layer) {
    return Overlay.merge(
        takeBase(layer), layer, Path.of(""), true, setting -> Config.Source.SLOTWISE);
  }

  /** Loads the layer's base, and leaves in the layer only what is laid over it. */
  private Config takeBase(Map<String, Setting> layer) {
    Setting base = layer.remove("base");
    Config inherited =
        load(
            base == null
                ? schemas.get(0).root().name()
                : ValueType.oneOf(bundledNames()).read(base));
    TrainingKeys.implyAlgorithm(layer, inherited.schema());
    return inherited;
  }
}
