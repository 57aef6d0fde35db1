package slotwise.experiment.cluster;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import slotwise.env.InputException;
import slotwise.env.cluster.Machine;
import slotwise.env.cluster.Misreport;
import slotwise.env.cluster.PlacementConstraints;
import slotwise.experiment.config.Config;
import slotwise.experiment.config.Key;
import slotwise.experiment.config.Setting;
import slotwise.experiment.config.ValueType;

/**
 * Reads the machines: named groups of equal ones, or else the pool of cluster.capacity. Also reads
 * the lie of one.
 */
final class MachinesConfig {
  private MachinesConfig() {}

  static List<Machine> machines(Config config) {
    List<String> groups = config.namesIn("machines");
    List<Machine> machines = new ArrayList<>();
    if (groups.isEmpty()) {
      machines.add(new Machine(capacity(config, ClusterKeys.CAPACITY), 1));
    } else if (config.get(ClusterKeys.CAPACITY).isPresent()) {
      throw config.error(
          ClusterKeys.CAPACITY, "this config lists machines. Set machines.GROUP.capacity instead.");
    }
    groups.forEach(group -> addGroup(config, group, machines));
    if (machines.isEmpty()) {
      throw new InputException("Every group under machines has a count of 0. Raise one.");
    }
    int copies = config.get(ClusterKeys.COPIES);
    checkTotal(copies * machines.size(), config.setting(ClusterKeys.COPIES));
    return Collections.nCopies(copies, machines).stream().flatMap(List::stream).toList();
  }

  static Optional<Misreport> misreport(Config config, List<Machine> machines) {
    int liar =
        ValueType.whole(0, machines.size() - 1).read(config.setting(ClusterKeys.MISREPORT_MACHINE));
    Optional<Double> speed = config.get(ClusterKeys.MISREPORT_SPEED);
    boolean trueSize = config.get(ClusterKeys.MISREPORT_CAPACITY).isEmpty();
    if (speed.isEmpty() && trueSize) {
      return Optional.empty();
    }
    Machine truth = machines.get(liar);
    List<Integer> size =
        trueSize ? truth.capacity() : capacity(config, ClusterKeys.MISREPORT_CAPACITY);
    return Optional.of(new Misreport(liar, size, speed.orElse(truth.speed())));
  }

  private static void addGroup(Config config, String group, List<Machine> machines) {
    Setting first = config.under("machines." + group + ".").get(0);
    Key<List<Integer>> capacityKey = ClusterKeys.GROUP_CAPACITY.named(group);
    if (config.find(capacityKey).isEmpty()) {
      throw first.error(capacityKey + " is missing. Every group needs one.");
    }
    List<Integer> capacity = capacity(config, capacityKey);
    Key<Integer> countKey = ClusterKeys.GROUP_COUNT.named(group);
    int count = config.get(countKey);
    checkTotal(
        machines.size() + count,
        config.find(countKey).isPresent() ? config.setting(countKey) : first);
    double speed = config.get(ClusterKeys.GROUP_SPEED.named(group));
    List<String> zones = config.get(ClusterKeys.GROUP_ZONES.named(group));
    boolean evacuating = config.get(ClusterKeys.GROUP_EVACUATING.named(group));
    Set<String> required = Set.copyOf(config.get(ClusterKeys.GROUP_REQUIRED_TAGS.named(group)));
    Set<String> optional = Set.copyOf(config.get(ClusterKeys.GROUP_OPTIONAL_TAGS.named(group)));
    Set<String> provides = Set.copyOf(config.get(ClusterKeys.GROUP_PROVIDES.named(group)));
    for (int i = 0; i < count; i++) {
      String zone = zones.isEmpty() ? "" : zones.get(i % zones.size());
      var constraints = new PlacementConstraints(zone, evacuating, required, optional, provides);
      machines.add(new Machine(capacity, speed, constraints));
    }
  }

  private static void checkTotal(int machines, Setting cause) {
    if (machines > ClusterKeys.MAX_MACHINES) {
      throw cause.error(
          "that makes more than %d machines, which is the limit. Use fewer."
              .formatted(ClusterKeys.MAX_MACHINES));
    }
  }

  /** Here a capacity is needed, so "none" is refused like any other word. */
  private static List<Integer> capacity(Config config, Key<?> key) {
    List<Integer> units = ClusterKeys.UNITS.read(config.setting(key));
    if (units.size() != config.get(ClusterKeys.RESOURCES).size()) {
      Setting resources = config.setting(ClusterKeys.RESOURCES);
      throw config.error(
          key, "needs one number for each of cluster.resources, which is " + resources + ".");
    }
    return units;
  }
}
