package slotwise.experiment.cluster;

import slotwise.experiment.config.Config;
import slotwise.experiment.config.TrainingKeys;
import slotwise.experiment.config.UnusedKeys;
import slotwise.experiment.config.Usage;
import slotwise.experiment.config.WorkloadKeys;
import slotwise.experiment.jobs.ObjectiveKeys;

/** Says which keys of a cluster's config have no effect. */
public final class UnusedClusterKeys {
  private UnusedClusterKeys() {}

  public static void find(Config config, Usage usage, UnusedKeys unused) {
    ObjectiveKeys.findUnused(config, unused);
    if (config.workloadFile().isPresent()) {
      String reason = "it is for generated jobs, and these come from a file";
      unused.addSection(reason, "workload", WorkloadKeys.FILE);
      unused.add(
          reason,
          ClusterKeys.ARRIVAL_RATES,
          ClusterKeys.LOAD_FACTORS,
          ClusterKeys.VALIDATION_JOBS,
          ClusterKeys.JOBSETS);
    } else {
      String reason = "generated jobs have no tags, needs or apps";
      unused.addForThisWorkload(
          reason, ClusterKeys.GROUP_OPTIONAL_TAGS, ClusterKeys.GROUP_PROVIDES);
      if (config.get(ClusterKeys.DIEGO_INDEX_WEIGHT) == 0) {
        unused.addForThisWorkload(reason, ClusterKeys.GROUP_ZONES);
      }
    }
    int resources = config.get(ClusterKeys.RESOURCES).size();
    int sharing = resources - config.under(JobMixConfig.OWN_DEMAND).size();
    if (sharing <= 1) {
      unused.add(
          resources == 1
              ? "the cluster has only one resource"
              : "workload.demand covers the other resources",
          ClusterKeys.OTHER_DEMAND);
    }
    if (sharing == 0) {
      unused.add("workload.demand covers every resource", ClusterKeys.DOMINANT_DEMAND);
    }
    if (config.get(ClusterKeys.WEIGHTS).isEmpty()) {
      unused.add("workload.weights is none", ClusterKeys.WEIGHT_SHARES);
    }
    if (config.get(ClusterKeys.BURSTINESS) == 1) {
      unused.add("workload.burstiness is 1", ClusterKeys.BURST_SHARE, ClusterKeys.BURST_TICKS);
    }
    if (config.get(ClusterKeys.DAILY_SWING) == 0) {
      unused.add("workload.dailySwing is 0", ClusterKeys.DAY_TICKS);
    }
    if (config.get(ClusterKeys.MISREPORT_SPEED).isEmpty()
        && config.get(ClusterKeys.MISREPORT_CAPACITY).isEmpty()) {
      unused.add(
          "neither misreport.speed nor misreport.capacity is set", ClusterKeys.MISREPORT_MACHINE);
    }
    boolean isImage = config.get(ClusterKeys.NETWORK_TYPE).equals("image");
    unused.add(
        "network.type is " + config.get(ClusterKeys.NETWORK_TYPE),
        isImage ? ClusterKeys.RESERVATIONS : ClusterKeys.MASKED);
    if (!(usage.trains() && isImage) && !usage.savedNetworks().contains("image")) {
      unused.add("no image network is run", ClusterKeys.BACKLOG);
    }
    if (!TrainingKeys.read(config).imitates()) {
      unused.add(TrainingKeys.NO_IMITATION, ClusterKeys.IMITATE);
    }
    if (!usage.runsAny("diego")) {
      String reason = "the rule diego is not run";
      unused.addSection(reason, "diego");
      unused.add(reason, ClusterKeys.GROUP_ZONES);
    }
  }
}
