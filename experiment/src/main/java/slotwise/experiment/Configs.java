package slotwise.experiment;

import java.nio.file.Path;
import java.util.List;
import slotwise.experiment.config.Config;
import slotwise.experiment.config.ConfigLoader;
import slotwise.experiment.kind.EnvironmentKind;

/** Loads the configs of every kind of environment. */
public final class Configs {
  private static final ConfigLoader LOADER =
      new ConfigLoader(Kinds.ALL.stream().map(EnvironmentKind::schema).toList());

  private Configs() {}

  /** Loads a bundled config by name, or else a YAML file. */
  public static Config load(String nameOrPath) {
    return LOADER.load(nameOrPath);
  }

  public static Config load(Path file) {
    return LOADER.load(file);
  }

  static Config parse(String yaml) {
    return LOADER.parse(yaml);
  }

  public static List<String> bundledNames() {
    return LOADER.bundledNames();
  }
}
