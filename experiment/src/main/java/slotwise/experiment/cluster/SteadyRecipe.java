package slotwise.experiment.cluster;

import java.util.List;
import slotwise.env.workload.Jobset;
import slotwise.experiment.config.Config;
import slotwise.experiment.config.Key;
import slotwise.experiment.config.TrainingKeys;

/**
 * Gives a long workload the training of the bundled config for such work, unless it chose another.
 */
final class SteadyRecipe {
  /** Arrivals that last longer count as work that never stops. */
  static final int SHORT_TICKS = 200;

  private static final List<Key<?>> OTHER_RECIPES =
      List.of(
          ClusterKeys.MASKED,
          TrainingKeys.ALGORITHM,
          TrainingKeys.ROLLOUTS,
          TrainingKeys.BASELINE,
          TrainingKeys.DISCOUNT,
          TrainingKeys.ENTROPY_BONUS);

  private SteadyRecipe() {}

  static Config over(Config config) {
    boolean mayPack =
        config.isDefault(ClusterKeys.NETWORK_TYPE)
            || config.get(ClusterKeys.NETWORK_TYPE).equals("packing");
    if (!mayPack || !OTHER_RECIPES.stream().allMatch(config::isDefault) || !isLong(config)) {
      return config;
    }
    boolean onePool = MachinesConfig.machines(config).size() == 1;
    return config.withDefaultsOf(onePool ? "steady" : "machines", "network", "train");
  }

  private static boolean isLong(Config config) {
    return config
        .workloadFile()
        .map(file -> isLong(ClusterConfig.read(file, config).jobsets()))
        .orElseGet(() -> config.get(ClusterKeys.STEPS) > SHORT_TICKS);
  }

  static boolean isLong(List<Jobset> jobsets) {
    return jobsets.stream().anyMatch(jobs -> jobs.span() > SHORT_TICKS);
  }
}
