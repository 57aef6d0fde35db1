package slotwise.experiment.config;

import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import slotwise.env.cluster.ClusterSpec;
import slotwise.env.cluster.Machine;
import slotwise.env.workload.LabelColumns;

/** Reads the cluster section. */
public final class ClusterConfig {
  private static final int MAX_SLOTS = 1_000;
  private static final int FEWEST_AUTO_SLOTS = 10;
  private static final int AUTO_SLOTS_PER_MACHINE = 4;
  private static final List<String> JOB_COLUMNS =
      Stream.concat(Stream.of("jobset", "job", "arrival", "duration"), LabelColumns.NAMES.stream())
          .toList();

  private ClusterConfig() {}

  public static ClusterSpec cluster(Config settings) {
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
    List<Machine> machines = MachinesConfig.machines(settings);
    return new ClusterSpec(
            resources.items(),
            machines,
            slots(settings.get("cluster.slots"), machines.size()),
            settings.get("cluster.backlog").whole(0, 100_000),
            settings.get("cluster.horizon").whole(2, 100_000),
            settings.get("cluster.patience").whole(0, 100_000))
        .withMisreport(MachinesConfig.misreport(settings, machines));
  }

  private static int slots(Setting slots, int machines) {
    return slots.is("auto")
        ? Math.max(FEWEST_AUTO_SLOTS, Math.min(MAX_SLOTS, AUTO_SLOTS_PER_MACHINE * machines))
        : slots.whole(1, MAX_SLOTS);
  }
}
