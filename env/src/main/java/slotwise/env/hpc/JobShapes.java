package slotwise.env.hpc;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import slotwise.env.log.JobLog;
import slotwise.env.log.Resource;
import slotwise.env.node.NodeLayout;
import slotwise.env.node.NodePicker;
import slotwise.env.node.NodeRoom;
import slotwise.env.node.Placement;
import slotwise.env.site.Site;
import slotwise.env.workload.JobPart;

/**
 * Works out what a logged job asked of nodes. A log does not say whether a job's CPUs had to lie
 * together. They count as free to lie anywhere if Slurm ever spread a job of the same user and size
 * over more nodes than it asked for, or if they do not divide among the job's nodes.
 */
final class JobShapes {
  private record Kind(int user, float cpus) {}

  private record Shape(List<JobPart> parts, boolean fits) {}

  private final Units units;
  private final NodeLayout layout;
  private final NodePicker picker;
  private final NodeRoom empty;
  private final Map<String, Integer> partitions = new HashMap<>();
  private final Set<Kind> spread = new HashSet<>();
  private final Map<List<JobPart>, Shape> known = new HashMap<>();

  JobShapes(JobLog log, Site site, Units units, Placement placement) {
    this.units = units;
    site.partitionNames().forEach(name -> partitions.put(name, partitions.size()));
    layout =
        new NodeLayout(
            site.nodes().stream()
                .map(
                    node ->
                        new NodeLayout.Node(
                            units.of(node::amount),
                            node.weight(),
                            node.partitions().stream().map(partitions::get).toList()))
                .toList(),
            partitions.size(),
            placement,
            site.hasRealNodes());
    picker = new NodePicker(layout);
    empty = new NodeRoom(layout);
    for (JobLog.Job job : log.jobs()) {
      if (isSpread(job)) {
        spread.add(new Kind(job.owner().tenant(), job.cpu()));
      }
    }
  }

  NodeLayout layout() {
    return layout;
  }

  /** Whether the cluster has partitions, and none of those that the job names. */
  boolean lacksPartitionOf(JobLog.Job job) {
    return !partitions.isEmpty()
        && !job.partitions().isEmpty()
        && partitionOf(job) == JobPart.ANY_PARTITION;
  }

  /** The first way of laying the job out that the empty cluster has room for. */
  Optional<JobPart> partOf(JobLog.Job job, int[] demand) {
    if (lacksPartitionOf(job)) {
      return Optional.empty();
    }
    int nodes = layout.hasRealNodes() ? Math.max(1, job.nodes()) : 1;
    JobPart even = split(job, demand, nodes, true);
    if (!layout.hasRealNodes()) {
      return ifItFits(even);
    }
    Supplier<Optional<JobPart>> loose = () -> ifItFits(split(job, demand, tasks(demand), false));
    boolean isLoose =
        job.gpu() == 0
            && (job.cpu() % nodes != 0
                || isSpread(job)
                || (job.requestedNodes() == 1
                    && spread.contains(new Kind(job.owner().tenant(), job.cpu()))));
    return isLoose
        ? loose.get().or(() -> ifItFits(even))
        : ifItFits(even).or(() -> job.nodes() == 1 ? Optional.empty() : loose.get());
  }

  /** The one copy of these parts, if the empty cluster has room for them together. */
  Optional<List<JobPart>> shared(List<JobPart> parts) {
    Shape shape =
        known.computeIfAbsent(
            List.copyOf(parts),
            own -> new Shape(own, picker.fits(own, empty, layout.members(JobPart.ANY_PARTITION))));
    return shape.fits() ? Optional.of(shape.parts()) : Optional.empty();
  }

  private static boolean isSpread(JobLog.Job job) {
    return job.requestedNodes() > 0 && job.nodes() > job.requestedNodes();
  }

  private Optional<JobPart> ifItFits(JobPart part) {
    return shared(List.of(part)).map(parts -> parts.get(0));
  }

  /** The most equal pieces that have whole CPUs and GPUs. */
  private int tasks(int[] demand) {
    BigInteger tasks = BigInteger.ZERO;
    for (int r = 0; r < demand.length; r++) {
      double whole = demand[r] / units.perWhole().get(r);
      if (units.resources().get(r) != Resource.MEMORY) {
        tasks = tasks.gcd(BigInteger.valueOf(whole % 1 == 0 ? (long) whole : 1));
      }
    }
    return Math.max(1, tasks.intValue());
  }

  private JobPart split(JobLog.Job job, int[] demand, int pieces, boolean onePerNode) {
    int[] each = new int[demand.length];
    Arrays.setAll(each, r -> demand[r] == 0 ? 0 : Math.max(1, demand[r] / pieces));
    return new JobPart(partitionOf(job), pieces, onePerNode, each);
  }

  private int partitionOf(JobLog.Job job) {
    for (String name : job.partitions()) {
      if (partitions.containsKey(name)) {
        return partitions.get(name);
      }
    }
    return JobPart.ANY_PARTITION;
  }
}
