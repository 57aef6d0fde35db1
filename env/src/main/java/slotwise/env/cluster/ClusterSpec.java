package slotwise.env.cluster;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import slotwise.env.workload.JobLabels;
import slotwise.env.workload.JobLimits;

/**
 * A cluster that runs in ticks, and how much of its queue and future a scheduler sees.
 *
 * @param resources the resources' names
 * @param slots how many waiting jobs are candidates; later ones queue in the backlog
 * @param backlog how many backlog jobs an observation shows; the backlog itself is unbounded
 * @param horizon rows of time in view; a job must end before the last of them
 * @param patience ticks that a job may wait beside an empty cluster before a start is forced
 * @param misreport a machine's lie; {@code machines} holds the truth
 */
public record ClusterSpec(
    List<String> resources,
    List<Machine> machines,
    int slots,
    int backlog,
    int horizon,
    int patience,
    Optional<Misreport> misreport)
    implements Cluster, JobLimits {
  public static final int MAX_HORIZON = 100_000;

  public ClusterSpec {
    resources = List.copyOf(resources);
    machines = List.copyOf(machines);
  }

  /** A cluster whose machines all tell the truth. */
  public ClusterSpec(
      List<String> resources,
      List<Machine> machines,
      int slots,
      int backlog,
      int horizon,
      int patience) {
    this(resources, machines, slots, backlog, horizon, patience, Optional.empty());
  }

  /** The cluster of the DeepRM paper's code. */
  public static ClusterSpec paper() {
    return new ClusterSpec(
        List.of("cpu", "memory"), List.of(new Machine(List.of(10, 10), 1)), 10, 60, 20, 20);
  }

  @Override
  public ClusterSimulator newSimulator(Objective objective) {
    return new ClusterSimulator(this, objective);
  }

  /** The same cluster, in which this machine lies or none does. */
  public ClusterSpec withMisreport(Optional<Misreport> lie) {
    return new ClusterSpec(resources, machines, slots, backlog, horizon, patience, lie);
  }

  /** The cluster as schedulers are told it is. */
  public ClusterSpec reported() {
    return misreport.isEmpty()
        ? this
        : new ClusterSpec(
            resources, misreport.get().claimed(machines), slots, backlog, horizon, patience);
  }

  /** The machines as jobs find them: at their true speed, and no larger than they claim to be. */
  List<Machine> usable() {
    return misreport.isEmpty() ? machines : misreport.get().usable(machines);
  }

  @Override
  public Optional<String> whyUnrunnable(int duration, int[] demand, JobLabels labels) {
    int fewestTicks = Integer.MAX_VALUE;
    boolean admitted = false;
    boolean fits = false;
    for (Machine machine : usable()) {
      if (machine.constraints().admits(labels)) {
        admitted = true;
        if (holds(machine, demand)) {
          fits = true;
          fewestTicks = Math.min(fewestTicks, machine.runTicks(duration));
          if (fewestTicks < horizon) {
            return Optional.empty();
          }
        }
      }
    }
    if (!admitted) {
      return Optional.of(
          "no machine admits a job with the tags %s and the needs %s. Check the machines' requiredTags, optionalTags, provides and evacuating."
              .formatted(labels.tags(), labels.needs()));
    }
    if (fits) {
      return Optional.of(
          "it runs for %d ticks, but must be shorter than the horizon of %d. %s"
              .formatted(
                  fewestTicks,
                  horizon,
                  fewestTicks < MAX_HORIZON
                      ? "Set cluster.horizon to auto."
                      : "No horizon is longer than "
                          + MAX_HORIZON
                          + ", so count time in longer ticks."));
    }
    String shortage =
        misreport.isPresent()
            ? "fits no machine, given the misreport. Raise a capacity or misreport.capacity"
            : machines.size() == 1
                ? "is more than the cluster has. Raise cluster.capacity"
                : "fits no machine that admits it. Raise a machine's capacity";
    return Optional.of(
        "it needs %s of %s, which %s or shrink the job."
            .formatted(Arrays.toString(demand), resources, shortage));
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
