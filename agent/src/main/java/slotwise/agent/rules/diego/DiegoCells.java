package slotwise.agent.rules.diego;

import java.util.Arrays;
import java.util.List;
import slotwise.env.cluster.ClusterSpec;
import slotwise.env.cluster.ClusterState;
import slotwise.env.cluster.PlacedJobs;
import slotwise.env.workload.JobLabels;

/**
 * Diego's choice of a machine, which it calls a cell: the lowest score in the zones with the fewest
 * instances of the app.
 */
final class DiegoCells {
  static final int NONE = -1;

  private static final double LOCALITY_OFFSET = 1000;

  private final DiegoOptions options;
  private final int memory;
  private final int[] zoneOf;
  private final int[] indexInZone;
  private final int[] instancesInZone;

  DiegoCells(ClusterSpec cluster, DiegoOptions options) {
    this.options = options;
    memory = Math.max(0, cluster.resources().indexOf("memory"));
    List<String> zones =
        cluster.machines().stream().map(machine -> machine.constraints().zone()).toList();
    List<String> distinct = zones.stream().distinct().toList();
    zoneOf = zones.stream().mapToInt(distinct::indexOf).toArray();
    int[] cellsInZone = new int[distinct.size()];
    indexInZone = new int[zoneOf.length];
    Arrays.setAll(indexInZone, cell -> cellsInZone[zoneOf[cell]]++);
    instancesInZone = new int[distinct.size()];
  }

  /** The resource named memory, or else the first. */
  int memory() {
    return memory;
  }

  boolean isTask(JobLabels job) {
    return options.allTasks() || job.isTask();
  }

  /** The cell for a job, or {@link #NONE}. */
  int best(ClusterState state, int slot) {
    countInstances(state, state.labels(slot));
    int best = NONE;
    int fewest = Integer.MAX_VALUE;
    double lowest = Double.POSITIVE_INFINITY;
    for (int cell = state.firstFit(slot); cell < state.machines(); cell++) {
      int instances = instancesInZone[zoneOf[cell]];
      if (instances <= fewest
          && state.fitsNow(slot, cell)
          && state.placed(cell).size() < options.containers()) {
        double score = score(state, slot, cell);
        if (instances < fewest || score < lowest) {
          best = cell;
          fewest = instances;
          lowest = score;
        }
      }
    }
    return best;
  }

  double score(ClusterState state, int slot, int cell) {
    JobLabels job = state.labels(slot);
    PlacedJobs placed = state.placed(cell);
    double used =
        state.resources()
            - state.roomLeft(slot, cell)
            + (placed.size() + 1.0) / options.containers();
    double packing = 0;
    if (!isTask(job)) {
      used += options.proxyMemory() / (double) state.capacity(cell, memory);
      packing = options.indexWeight() * indexInZone[cell];
    }
    return used / (state.resources() + 1)
        + options.startingWeight() * starting(state, cell)
        + LOCALITY_OFFSET * siblings(placed, job)
        + packing;
  }

  private static int starting(ClusterState state, int cell) {
    PlacedJobs placed = state.placed(cell);
    int starting = 0;
    for (int i = 0; i < placed.size(); i++) {
      starting += placed.start(i) == state.now() ? 1 : 0;
    }
    return starting;
  }

  private void countInstances(ClusterState state, JobLabels job) {
    Arrays.fill(instancesInZone, 0);
    if (!isTask(job) && job.app() != JobLabels.NO_APP) {
      for (int cell = 0; cell < state.machines(); cell++) {
        instancesInZone[zoneOf[cell]] += siblings(state.placed(cell), job);
      }
    }
  }

  /** The tasks on a cell for a task, and the instances of its own app for an instance. */
  private int siblings(PlacedJobs placed, JobLabels job) {
    if (!isTask(job) && job.app() == JobLabels.NO_APP) {
      return 0;
    }
    int siblings = 0;
    for (int i = 0; i < placed.size(); i++) {
      JobLabels other = placed.labels(i);
      siblings +=
          (isTask(job) ? isTask(other) : !isTask(other) && other.app() == job.app()) ? 1 : 0;
    }
    return siblings;
  }
}
