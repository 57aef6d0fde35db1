package slotwise.env.hpc;

import static slotwise.env.hpc.BadEvents.require;

import java.util.List;
import org.jspecify.annotations.Nullable;
import slotwise.env.node.NodeState;
import slotwise.env.workload.JobLabels;
import slotwise.env.workload.JobPart;

/** What is free now on a {@link LogState}'s cluster, and which jobs fit there. */
final class FreeCapacity {
  final int[] capacity;

  /** By resource, over all nodes. */
  final int[] units;

  private final @Nullable NodeState nodes;

  FreeCapacity(HpcCluster cluster, @Nullable NodeState nodes) {
    this.nodes = nodes;
    capacity = cluster.capacity().stream().mapToInt(Integer::intValue).toArray();
    units = capacity.clone();
  }

  /** A job that names no parts takes one node. */
  static List<JobPart> partsOf(int[] demand, JobLabels labels) {
    List<JobPart> parts = labels.request().parts();
    return parts.isEmpty() ? List.of(new JobPart(JobPart.ANY_PARTITION, 1, true, demand)) : parts;
  }

  void reset() {
    System.arraycopy(capacity, 0, units, 0, units.length);
  }

  /** Adds a demand, or with a sign of -1 takes it. */
  void add(int sign, int[] demand) {
    for (int r = 0; r < units.length; r++) {
      units[r] += sign * demand[r];
    }
  }

  /** Exact for one job. For several, false only if none of them fits now. */
  boolean mayFit(QueueGroup jobs) {
    return jobs.mayFitIn(units) && mayFitNodes(jobs);
  }

  boolean mayFitNodes(QueueGroup jobs) {
    return nodes == null
        || (jobs.mayFitIn(nodes.room().freeIn(jobs.bound().partition))
            && jobs.bound().mayFit(nodes));
  }

  /** Exact for one job. For several, false only if all of them fit now. */
  boolean mayBeBlocked(QueueGroup jobs) {
    return !jobs.allFitIn(units) || (nodes != null && (jobs.low != null || !mayFitNodes(jobs)));
  }

  /** See {@link LogState#freeShareAfter}. */
  float shareAfter(QueueGroup job) {
    int[] left = nodes == null ? units : nodes.room().freeIn(job.bound().partition);
    int[] whole = nodes == null ? capacity : nodes.empty().freeIn(job.bound().partition);
    float least = 1;
    for (int r = 0; r < left.length; r++) {
      if (job.leastDemand[r] > 0) {
        least = Math.min(least, (left[r] - job.leastDemand[r]) / (float) whole[r]);
      }
    }
    return least;
  }

  /** Refuses a job that would not fit even if nothing ran. */
  void requireEverFits(int[] demand, JobLabels labels) {
    require(demand.length == capacity.length, "a demand needs one number for each resource");
    for (int r = 0; r < demand.length; r++) {
      require(
          demand[r] >= 0 && demand[r] <= capacity[r], "a demand must be from 0 to the capacity");
    }
    if (nodes == null) {
      return;
    }
    List<JobPart> parts = partsOf(demand, labels);
    for (int r = 0; r < demand.length; r++) {
      long total = 0;
      for (JobPart part : parts) {
        total += part.each().length == demand.length ? (long) part.pieces() * part.each()[r] : -1;
      }
      require(total == demand[r], "a job's parts must add up to its demand");
    }
    require(nodes.canEverHold(parts), "a job must fit the nodes of its partition");
  }
}
