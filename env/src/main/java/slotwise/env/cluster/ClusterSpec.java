package slotwise.env.cluster;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * The cluster, and how much of its queue and future a scheduler sees.
 *
 * @param resources the resources' names
 * @param slots how many waiting jobs are candidates; later ones queue in the backlog
 * @param backlog how many backlog jobs an observation shows; the backlog itself is unbounded
 * @param horizon rows of time in view; a job must end before the last of them
 * @param patience ticks that a job may wait beside an empty cluster before a start is forced
 */
public record ClusterSpec(
    List<String> resources,
    List<Machine> machines,
    int slots,
    int backlog,
    int horizon,
    int patience) {
  public ClusterSpec {
    resources = List.copyOf(resources);
    machines = List.copyOf(machines);
  }

  /** The cluster of the DeepRM paper's code. */
  public static ClusterSpec paper() {
    return new ClusterSpec(
        List.of("cpu", "memory"), List.of(new Machine(List.of(10, 10), 1)), 10, 60, 20, 20);
  }

  public long totalCapacity(int resource) {
    return machines.stream().mapToLong(machine -> machine.capacity().get(resource)).sum();
  }

  /** Says why no machine could ever run such a job, and what to change. */
  public Optional<String> whyUnrunnable(int duration, int[] demand) {
    int fewestTicks = Integer.MAX_VALUE;
    boolean fits = false;
    for (Machine machine : machines) {
      if (holds(machine, demand)) {
        fits = true;
        fewestTicks = Math.min(fewestTicks, machine.runTicks(duration));
        if (fewestTicks < horizon) {
          return Optional.empty();
        }
      }
    }
    return Optional.of(
        fits
            ? "it runs for %d ticks, but must be shorter than the horizon of %d. Raise cluster.horizon to %d."
                .formatted(fewestTicks, horizon, fewestTicks + 1L)
            : "it needs %s of %s, which is more than the cluster has. Raise cluster.capacity or shrink the job."
                .formatted(Arrays.toString(demand), resources));
  }

  private static boolean holds(Machine machine, int[] demand) {
    for (int r = 0; r < demand.length; r++) {
      if (demand[r] > machine.capacity().get(r)) {
        return false;
      }
    }
    return true;
  }
}
