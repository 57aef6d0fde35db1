package slotwise.env.hpc;

import java.util.List;
import java.util.Optional;
import slotwise.env.cluster.Cluster;
import slotwise.env.cluster.Machine;
import slotwise.env.cluster.Objective;
import slotwise.env.node.NodeLayout;

/**
 * The cluster on which a job log is replayed: nodes in partitions, or else one pool. Either way a
 * rule sees one machine, which is the sum of the nodes.
 *
 * @param capacity the units of each resource in all
 */
public record HpcCluster(List<String> resources, List<Integer> capacity, Optional<NodeLayout> nodes)
    implements Cluster {
  public HpcCluster {
    resources = List.copyOf(resources);
    capacity = List.copyOf(capacity);
  }

  /** One pool of each resource. */
  public HpcCluster(List<String> resources, List<Integer> capacity) {
    this(resources, capacity, Optional.empty());
  }

  public HpcCluster(List<String> resources, NodeLayout nodes) {
    this(resources, nodes.totals(), Optional.of(nodes));
  }

  @Override
  public List<Machine> machines() {
    return List.of(new Machine(capacity, 1));
  }

  @Override
  public LogSimulator newSimulator(Objective objective) {
    return new LogSimulator(this, objective);
  }
}
