package slotwise.env.cluster;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import slotwise.env.workload.JobLabels;

/**
 * The cluster, and how much of its queue and future a scheduler sees.
 *
 * @param resources the resources' names
 * @param slots how many waiting jobs are candidates; later ones queue in the backlog
 * @param backlog how many backlog jobs an observation shows; the backlog itself is unbounded
 * @param horizon rows of time in view; a job must end before the last of them
 * @param patience ticks that a job may wait beside an empty cluster before a start is forced
 * @param misreport a machine's lie; {@code machines} holds the truth
 * @param replaysLog whether time jumps from event to event, and schedulers see estimates: see
 *     {@link #forLog}
 */
public record ClusterSpec(
    List<String> resources,
    List<Machine> machines,
    int slots,
    int backlog,
    int horizon,
    int patience,
    Optional<Misreport> misreport,
    boolean replaysLog) {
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
    this(resources, machines, slots, backlog, horizon, patience, Optional.empty(), false);
  }

  /**
   * One pool on which a log is replayed. A tick is a second, every waiting job has a slot, a job
   * starts now or not at all, and no job may wait beside an empty cluster.
   */
  public static ClusterSpec forLog(List<String> resources, List<Integer> capacity) {
    return new ClusterSpec(
        resources,
        List.of(new Machine(capacity, 1)),
        Integer.MAX_VALUE,
        0,
        Integer.MAX_VALUE,
        0,
        Optional.empty(),
        true);
  }

  /** The cluster of the DeepRM paper's code. */
  public static ClusterSpec paper() {
    return new ClusterSpec(
        List.of("cpu", "memory"), List.of(new Machine(List.of(10, 10), 1)), 10, 60, 20, 20);
  }

  public long totalCapacity(int resource) {
    return machines.stream().mapToLong(machine -> machine.capacity().get(resource)).sum();
  }

  /** The same cluster, in which this machine lies or none does. */
  public ClusterSpec withMisreport(Optional<Misreport> lie) {
    return new ClusterSpec(resources, machines, slots, backlog, horizon, patience, lie, replaysLog);
  }

  /** The cluster as schedulers are told it is. */
  public ClusterSpec reported() {
    if (misreport.isEmpty()) {
      return this;
    }
    List<Machine> claims = new ArrayList<>(machines);
    int liar = misreport.get().machine();
    claims.set(liar, misreport.get().claimed(machines.get(liar)));
    return new ClusterSpec(resources, claims, slots, backlog, horizon, patience);
  }

  /** A machine as jobs find it: at its true speed, and no larger than it is or claims to be. */
  Machine usable(int machine) {
    return misreport.isPresent() && misreport.get().machine() == machine
        ? misreport.get().usable(machines.get(machine))
        : machines.get(machine);
  }

  /** Says why no machine could ever run such a job, and what to change. */
  public Optional<String> whyUnrunnable(int duration, int[] demand, JobLabels labels) {
    int fewestTicks = Integer.MAX_VALUE;
    boolean admitted = false;
    boolean fits = false;
    for (int m = 0; m < machines.size(); m++) {
      Machine machine = usable(m);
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
          "it runs for %d ticks, but must be shorter than the horizon of %d. Raise cluster.horizon to %d."
              .formatted(fewestTicks, horizon, fewestTicks + 1L));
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
