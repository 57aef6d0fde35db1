package slotwise.experiment;

import java.nio.file.Path;
import java.util.List;
import slotwise.experiment.cluster.ClusterKeys;
import slotwise.experiment.config.Config;
import slotwise.experiment.config.ConfigLoader;
import slotwise.experiment.log.LogKeys;
import slotwise.experiment.pipeline.PipelineKeys;

/** Loads the configs of every kind of environment. */
public final class Configs {
  private static final ConfigLoader LOADER =
      new ConfigLoader(List.of(ClusterKeys.SCHEMA, LogKeys.SCHEMA, PipelineKeys.SCHEMA));

  private Configs() {}

  /** Loads a bundled config by name, or else a YAML file. */
  public static Config load(String nameOrPath) {
    return LOADER.load(nameOrPath);
  }

  public static Config load(Path file) {
    return LOADER.load(file);
  }

  public static List<String> bundledNames() {
    return LOADER.bundledNames();
  }
}
