package slotwise.experiment.log;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import slotwise.env.node.Placement;
import slotwise.env.site.SlurmConf;
import slotwise.env.site.SlurmDatabase;
import slotwise.experiment.config.Key;
import slotwise.experiment.config.OverlayRules;
import slotwise.experiment.config.Setting;
import slotwise.experiment.config.ValueType;

/** The keys that describe a real cluster's nodes and its Slurm. */
public final class SiteKeys {
  /** How much of the cluster's structure a replay keeps. */
  public enum Structure {
    AUTO,
    POOL
  }

  private static final String COUNTS = "counts of nodes, such as 20 or gpu:4";

  public static final Key<Optional<Path>> FILE =
      new Key<>(
          "cluster.file",
          "none",
          ValueType.FILE,
          "The cluster's nodes and partitions, as a slurm.conf, the output of `scontrol show nodes`, or a CSV with a row for each node. It takes the place of cluster.capacity.");
  public static final Key<Structure> LAYOUT =
      new Key<>(
          "cluster.layout",
          "auto",
          ValueType.choice(Structure.class),
          "auto replays on the nodes of cluster.file, or else on the nodes or partitions that the log names. pool adds them up to one pool.");
  public static final Key<Optional<Placement>> PLACEMENT =
      new Key<>(
          "cluster.placement",
          "auto",
          ValueType.choice(Placement.class).or("auto"),
          "How a job's nodes are chosen. auto is consecutive, as in Slurm, or leastLoaded if slurm.conf has CR_LLN.");
  public static final Key<List<String>> ADD_NODES =
      new Key<>(
          "cluster.addNodes",
          "0",
          ValueType.NAMES
              .describedAs(COUNTS)
              .where(
                  items -> items.stream().allMatch(item -> item.matches("(.+:)?[-+]?\\d{1,6}")),
                  "needs " + COUNTS + "."),
          "Adds copies of the cluster's commonest node. gpu:4 copies the commonest node of the partition gpu, or else the node of that name. A negative count takes nodes away.");
  public static final Key<List<String>> SETTINGS =
      new Key<>(
          "slurm.settings",
          "[]",
          ValueType.of("a list of settings", SiteKeys::settings),
          "Changes to slurm.conf for the slurm rule, such as PriorityWeightAge=0 or bf_interval=10. The recorded waits are still compared with the file as it is.");
  public static final Key<Optional<Path>> SHARES =
      new Key<>(
          "slurm.shares",
          "none",
          ValueType.FILE,
          "The output of `"
              + SlurmDatabase.SHOW_SHARES
              + "`. With none, all accounts have equal shares, and so have an account's users.");
  public static final Key<Optional<Path>> QOS =
      new Key<>(
          "slurm.qos",
          "none",
          ValueType.FILE,
          "The output of `"
              + SlurmDatabase.SHOW_QOS
              + "`. With none, every quality of service has the same priority.");
  public static final Key<Boolean> NAMES =
      new Key<>(
          "eval.names",
          "false",
          ValueType.FLAG,
          "Whether results and reports give the names of users and accounts. Otherwise they number them.");

  /** A cluster's file replaces the capacity of a bundled config, but not one that the user gave. */
  static final OverlayRules OVERLAY =
      new OverlayRules() {
        @Override
        public void giveWay(
            Map<String, Setting> layer, boolean isFile, Map<String, Setting> inherited) {
          Setting file = layer.get(FILE.name());
          if (file != null && !file.is("none")) {
            inherited.computeIfPresent(
                LogKeys.CAPACITY.name(),
                (key, capacity) ->
                    capacity.place().startsWith("--") ? capacity : capacity.withText("auto"));
          }
        }
      };

  private SiteKeys() {}

  /** A slurm.conf with the changes that slurm.settings lists. */
  static SlurmConf changed(SlurmConf conf, Setting changes) {
    return conf.with(changes.items(), changes.place() + ": " + changes.key() + " is " + changes);
  }

  private static List<String> settings(Setting changes) {
    changed(SlurmConf.DEFAULTS, changes); // Refuses what no slurm.conf could take.
    return changes.items();
  }
}
