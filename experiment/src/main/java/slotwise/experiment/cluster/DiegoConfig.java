package slotwise.experiment.cluster;

import slotwise.agent.rules.diego.DiegoOptions;
import slotwise.experiment.config.Config;

/** Reads the diego section. */
public final class DiegoConfig {
  private DiegoConfig() {}

  public static DiegoOptions options(Config config) {
    return new DiegoOptions(
        config.get(ClusterKeys.DIEGO_CONTAINERS),
        config.get(ClusterKeys.DIEGO_STARTING_WEIGHT),
        config.get(ClusterKeys.DIEGO_INDEX_WEIGHT),
        config.get(ClusterKeys.DIEGO_PROXY_MEMORY),
        config.get(ClusterKeys.DIEGO_MAX_STARTS).orElse(Integer.MAX_VALUE),
        config.get(ClusterKeys.DIEGO_ALL_TASKS));
  }
}
