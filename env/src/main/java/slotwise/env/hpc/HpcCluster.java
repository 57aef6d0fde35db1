package slotwise.env.hpc;

import java.util.List;
import slotwise.env.cluster.Cluster;
import slotwise.env.cluster.Machine;
import slotwise.env.cluster.Objective;

/**
 * The cluster on which a job log is replayed: one pool of each resource.
 *
 * @param capacity the units of each resource in the pool
 */
public record HpcCluster(List<String> resources, List<Integer> capacity) implements Cluster {
  public HpcCluster {
    resources = List.copyOf(resources);
    capacity = List.copyOf(capacity);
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
