package slotwise.eval.optimum;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import slotwise.env.cluster.ClusterSpec;
import slotwise.env.cluster.Objective;
import slotwise.env.cluster.Schedule;
import slotwise.env.workload.Jobset;

/**
 * The machines and start times worth trying for each job. They hold a known schedule, and an
 * optimal one.
 */
final class SearchSpace {
  /** A job may run on this machine for so many ticks, after waiting at most {@code longestWait}. */
  record Option(int machine, int ticks, long longestWait) {}

  final ClusterSpec cluster;
  final Schedule known;
  final Jobset jobs;
  final ScaledCosts costs;
  final long knownCost;
  private final long[] costAlone;
  private final List<List<Option>> options = new ArrayList<>();

  SearchSpace(ClusterSpec cluster, Objective objective, Schedule known) {
    this.cluster = cluster;
    this.known = known;
    jobs = known.jobs();
    costs = new ScaledCosts(jobs, objective);
    costAlone = new long[jobs.size()];
    Arrays.setAll(costAlone, job -> costs.of(job, fewestTicks(job)));
    knownCost =
        IntStream.range(0, jobs.size())
            .mapToLong(job -> costs.of(job, known.completionTime(job)))
            .sum();
    long[] drained = IntStream.range(0, machines()).mapToLong(this::drainedBy).toArray();
    long slack = knownCost - noWaitCost();
    for (int job = 0; job < jobs.size(); job++) {
      options.add(optionsWithin(job, costAlone[job] + slack, drained));
    }
  }

  List<Option> of(int job) {
    return options.get(job);
  }

  int machines() {
    return cluster.machines().size();
  }

  int resources() {
    return cluster.resources().size();
  }

  int capacity(int machine, int resource) {
    return cluster.machines().get(machine).capacity().get(resource);
  }

  /** The cost if no job ever waited for another, which is a lower bound. */
  long noWaitCost() {
    return Arrays.stream(costAlone).sum();
  }

  /** A job that costs more than its budget makes a schedule worse than the known one. */
  private List<Option> optionsWithin(int job, long budget, long[] drained) {
    List<Option> worthTrying = new ArrayList<>();
    for (int machine : machinesFor(job).toArray()) {
      int ticks = ticks(job, machine);
      long completion =
          Math.min(
              budget / costs.perTick(job),
              Math.max(drained[machine] - jobs.arrival(job), known.completionTime(job)));
      if (completion >= ticks) {
        worthTrying.add(new Option(machine, ticks, completion - ticks));
      }
    }
    return worthTrying;
  }

  /** After the last arrival, nothing is gained by leaving a machine empty before a start. */
  private long drainedBy(int machine) {
    return jobs.arrival(jobs.size() - 1)
        + IntStream.range(0, jobs.size())
            .filter(job -> canRun(job, machine))
            .mapToLong(job -> ticks(job, machine))
            .sum();
  }

  private int fewestTicks(int job) {
    return machinesFor(job).map(machine -> ticks(job, machine)).min().orElseThrow();
  }

  private IntStream machinesFor(int job) {
    return IntStream.range(0, machines()).filter(machine -> canRun(job, machine));
  }

  private boolean canRun(int job, int machine) {
    return ticks(job, machine) < cluster.horizon()
        && cluster.machines().get(machine).constraints().admits(jobs.labels(job))
        && IntStream.range(0, resources())
            .allMatch(r -> jobs.demand(job, r) <= capacity(machine, r));
  }

  private int ticks(int job, int machine) {
    return cluster.machines().get(machine).runTicks(jobs.duration(job));
  }
}
