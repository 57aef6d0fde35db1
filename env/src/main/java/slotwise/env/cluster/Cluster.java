package slotwise.env.cluster;

import java.util.List;

/** The machines that jobs run on, whichever simulator runs them. */
public interface Cluster {
  /** The resources' names, in the order of every capacity and demand. */
  List<String> resources();

  List<Machine> machines();

  /** A simulator of this cluster, for one thread. */
  JobSimulator newSimulator(Objective objective);

  default long totalCapacity(int resource) {
    return machines().stream().mapToLong(machine -> machine.capacity().get(resource)).sum();
  }
}
