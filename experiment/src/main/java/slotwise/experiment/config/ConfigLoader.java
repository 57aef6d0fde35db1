package slotwise.experiment.config;

import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.yaml.snakeyaml.reader.UnicodeReader;
import slotwise.env.InputException;

/** Loads bundled configs and YAML files. A config is of the same kind as its base. */
public final class ConfigLoader {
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
      return overBase(
          ConfigYaml.read(new UnicodeReader(in), file.toString()), file.resolveSibling(""));
    } catch (IOException e) {
      throw InputException.unreadable(file, e);
    }
  }

  /** Reads what {@link Config#toYaml} wrote. */
  public Config parse(String yaml) {
    return overBase(ConfigYaml.read(new StringReader(yaml), "a saved config"), Path.of(""));
  }

  private Config bundled(BundledConfig config, ConfigSchema schema) {
    Map<String, Setting> settings = config.settings();
    if (!config.name().equals(schema.root().name())) {
      return overBase(settings, Path.of(""));
    }
    for (Key<?> key : schema.keys()) {
      if (!key.isUserNamed()) {
        settings.putIfAbsent(key.name(), schema.defaultOf(key));
      }
    }
    return new Config(schema, schemas, settings);
  }

  private Config overBase(Map<String, Setting> layer, Path folder) {
    Setting base = layer.remove("base");
    Config inherited =
        load(
            base == null
                ? schemas.get(0).root().name()
                : ValueType.oneOf(bundledNames()).read(base));
    TrainingKeys.implyAlgorithm(layer, inherited.schema());
    return Overlay.merge(inherited, layer, Optional.of(folder));
  }
}
