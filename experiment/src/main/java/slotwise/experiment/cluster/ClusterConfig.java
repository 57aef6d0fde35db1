package slotwise.experiment.cluster;

import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import slotwise.agent.file.SavedPolicy;
import slotwise.env.Workloads;
import slotwise.env.cluster.ClusterLayout;
import slotwise.env.cluster.ClusterSpec;
import slotwise.env.cluster.ImageLayout;
import slotwise.env.cluster.Machine;
import slotwise.env.cluster.ScorerLayout;
import slotwise.env.packing.PackingLayout;
import slotwise.env.workload.JobFile;
import slotwise.env.workload.Jobset;
import slotwise.eval.Tuner;
import slotwise.experiment.config.Config;
import slotwise.experiment.config.TrainingKeys;
import slotwise.experiment.jobs.ObjectiveKeys;

/** Reads a config's cluster, and how a network sees it. */
public final class ClusterConfig {
  private static final int FEWEST_AUTO_SLOTS = 10;
  private static final int AUTO_SLOTS_PER_MACHINE = 4;
  private static final int POOL_HORIZON = 20;
  private static final int MACHINES_HORIZON = 64;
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
            horizon(config, machines, longestGenerated(config)),
            config.get(ClusterKeys.PATIENCE))
        .withMisreport(MachinesConfig.misreport(config, machines));
  }

  /** Reads a job file. A horizon of auto allows any job, since it is then fitted to the file. */
  static JobFile read(Path file, Config config) {
    JobFile jobs = JobFile.read(file, cluster(withHorizonFor(ClusterSpec.MAX_HORIZON, config)));
    ObjectiveKeys.requireColumns(
        config,
        ObjectiveKeys.read(config),
        jobs.columns(),
        column -> "Add a column of that name to " + file + ".");
    return ObjectiveKeys.readsColumns(config) ? jobs.withColumnsInDigest() : jobs;
  }

  /** The config with a number for its horizon, which for auto suits the jobs of these files. */
  static Config withHorizonFor(List<JobFile> files, Config config) {
    return withHorizonFor(
        files.stream()
            .flatMap(file -> file.jobsets().stream())
            .flatMapToInt(jobs -> IntStream.range(0, jobs.size()).map(jobs::duration))
            .max()
            .orElse(longestGenerated(config)),
        config);
  }

  private static Config withHorizonFor(int duration, Config config) {
    return config.with(
        ClusterKeys.HORIZON,
        Optional.of(horizon(config, MachinesConfig.machines(config), duration)));
  }

  private static int horizon(Config config, List<Machine> machines, int longestDuration) {
    int usual = config.get(ClusterKeys.CAPACITY).isPresent() ? POOL_HORIZON : MACHINES_HORIZON;
    int longestRun =
        machines.stream()
            .mapToInt(machine -> machine.runTicks(longestDuration))
            .max()
            .orElseThrow();
    return config
        .get(ClusterKeys.HORIZON)
        .orElse(Math.max(usual, Math.min(longestRun, ClusterSpec.MAX_HORIZON - 1) + 1));
  }

  private static int longestGenerated(Config config) {
    return Math.max(
        Collections.max(config.get(ClusterKeys.SHORT_DURATION)),
        Collections.max(config.get(ClusterKeys.LONG_DURATION)));
  }

  public static ClusterLayout layout(
      Config config, ClusterSpec cluster, Workloads<Jobset> workloads, List<Integer> hidden) {
    if (config.get(ClusterKeys.NETWORK_TYPE).equals("packing")) {
      int typical = Jobset.typicalDuration(workloads.tuning(Tuner.JOBS));
      PackingLayout packing =
          PackingLayout.of(cluster, typical, config.get(ClusterKeys.RESERVATIONS));
      return TrainingKeys.checkedSize(config, packing, hidden);
    }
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
    } else if (policy.layout() instanceof PackingLayout packing) {
      acting = config.with(ClusterKeys.RESERVATIONS, packing.reservations());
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
