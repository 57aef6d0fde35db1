package slotwise.experiment.cluster;

import slotwise.experiment.config.Config;
import slotwise.experiment.config.TrainingKeys;
import slotwise.experiment.config.UnusedKeys;
import slotwise.experiment.config.Usage;
import slotwise.experiment.config.WorkloadKeys;

/** Says which keys of a cluster's config have no effect. */
public final class UnusedClusterKeys {
  private UnusedClusterKeys() {}

  public static void find(Config config, Usage usage, UnusedKeys unused) {
    if (config.workloadFile().isPresent()) {
      String reason = "it is for generated jobs, and these come from a file";
      unused.addSection(reason, "workload", WorkloadKeys.FILE);
      unused.add(
          reason, ClusterKeys.ARRIVAL_RATES, ClusterKeys.VALIDATION_JOBS, ClusterKeys.JOBSETS);
    }
    if (config.get(ClusterKeys.RESOURCES).size() == 1) {
      unused.add("the cluster has only one resource", ClusterKeys.OTHER_DEMAND);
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
