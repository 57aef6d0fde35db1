package slotwise.experiment.cluster;

import java.util.List;
import slotwise.agent.file.SavedPolicy;
import slotwise.env.cluster.ClusterLayout;
import slotwise.env.cluster.ClusterSpec;
import slotwise.env.cluster.ImageLayout;
import slotwise.env.cluster.Machine;
import slotwise.env.cluster.ScorerLayout;
import slotwise.experiment.config.Config;
import slotwise.experiment.config.TrainingKeys;

/** Reads a config's cluster, and how a network sees it. */
public final class ClusterConfig {
  private static final int FEWEST_AUTO_SLOTS = 10;
  private static final int AUTO_SLOTS_PER_MACHINE = 4;
  private static final long MAX_PIXELS = 1_000_000;

  private ClusterConfig() {}

  public static ClusterSpec cluster(Config config) {
    List<Machine> machines = MachinesConfig.machines(config);
    int autoSlots = Math.min(ClusterKeys.MAX_SLOTS, AUTO_SLOTS_PER_MACHINE * machines.size());
    return new ClusterSpec(
            config.get(ClusterKeys.RESOURCES),
            machines,
            config.get(ClusterKeys.SLOTS).orElse(Math.max(FEWEST_AUTO_SLOTS, autoSlots)),
            config.get(ClusterKeys.BACKLOG),
            config.get(ClusterKeys.HORIZON),
            config.get(ClusterKeys.PATIENCE))
        .withMisreport(MachinesConfig.misreport(config, machines));
  }

  public static ClusterLayout layout(Config config, ClusterSpec cluster, List<Integer> hidden) {
    if (config.get(ClusterKeys.NETWORK_TYPE).equals("scorer")) {
      ScorerLayout scorer = ScorerLayout.of(cluster, config.get(ClusterKeys.RESERVATIONS));
      return TrainingKeys.checkedSize(config, scorer, hidden);
    }
    ImageLayout image = ImageLayout.of(cluster, config.get(ClusterKeys.MASKED));
    if (image.pixels() > MAX_PIXELS) {
      throw config.error(
          ClusterKeys.NETWORK_TYPE,
          "this cluster's image has %d pixels, and the limit is %d. Use scorer."
              .formatted(image.pixels(), MAX_PIXELS));
    }
    return TrainingKeys.checkedSize(config, image, hidden);
  }

  /** The config with the policy's own network, to fine-tune it. Another kind's changes nothing. */
  public static Config withNetworkOf(Config config, SavedPolicy policy) {
    Config acting;
    if (policy.layout() instanceof ScorerLayout scorer) {
      acting = config.with(ClusterKeys.RESERVATIONS, scorer.reservations());
    } else if (policy.layout() instanceof ImageLayout image) {
      acting = config.with(ClusterKeys.MASKED, image.masked());
    } else {
      return config;
    }
    return acting
        .with(ClusterKeys.NETWORK_TYPE, policy.networkType())
        .with(TrainingKeys.HIDDEN, policy.architecture().hidden());
  }
}
