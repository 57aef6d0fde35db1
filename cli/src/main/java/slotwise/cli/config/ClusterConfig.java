package slotwise.cli.config;

import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import slotwise.env.cluster.ClusterSpec;
import slotwise.env.cluster.Machine;

/** Reads the cluster section. */
final class ClusterConfig {
  private static final int MAX_RESOURCES = 64;
  private static final List<String> JOB_COLUMNS = List.of("jobset", "job", "arrival", "duration");

  private ClusterConfig() {}

  static ClusterSpec cluster(Settings settings) {
    Setting resources = settings.get("cluster.resources");
    Set<String> distinct =
        resources.items().stream()
            .map(name -> name.toLowerCase(Locale.ROOT))
            .collect(Collectors.toSet());
    if (distinct.isEmpty()
        || distinct.size() != resources.items().size()
        || distinct.contains("")
        || !Collections.disjoint(distinct, JOB_COLUMNS)) {
      throw resources.error(
          "needs names that differ from each other and from "
              + String.join(", ", JOB_COLUMNS)
              + ".");
    }
    Setting capacity = settings.get("cluster.capacity");
    List<Integer> units = capacity.wholes(1, 1_000_000_000, MAX_RESOURCES);
    if (units.size() != distinct.size()) {
      throw capacity.error(
          "needs one number for each of cluster.resources, which is " + resources + ".");
    }
    return new ClusterSpec(
        resources.items(),
        List.of(new Machine(units, 1)),
        settings.get("cluster.slots").whole(1, 1_000),
        settings.get("cluster.backlog").whole(0, 100_000),
        settings.get("cluster.horizon").whole(2, 100_000),
        settings.get("cluster.patience").whole(0, 100_000));
  }
}
