package slotwise.eval.optimum;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import slotwise.env.InputException;
import slotwise.env.cluster.ClusterSpec;
import slotwise.env.cluster.Objective;
import slotwise.env.cluster.Schedule;
import slotwise.env.workload.Jobset;
import slotwise.eval.Workers;

/**
 * Finds the {@link OptimumBound} of some jobsets, starting from the best schedules that policies
 * made.
 */
public final class Optimum implements OptimumSearch<Schedule> {

  static final int MAX_JOBSETS = 200;
  static final int MAX_JOBS = 100;
  static final int MAX_MACHINES = 32;

  private final ClusterSpec cluster;
  private final Objective objective;
  private final Schedule[] best;

  /** Loads no native code yet. The jobsets should have passed {@link #checkSize}. */
  public Optimum(ClusterSpec cluster, Objective objective, int jobsets) {
    this.cluster = cluster;
    this.objective = objective;
    best = new Schedule[jobsets];
  }

  @Override
  public void consider(List<Schedule> schedules) {
    for (int i = 0; i < best.length; i++) {
      if (best[i] == null || schedules.get(i).totalCost(objective) < best[i].totalCost(objective)) {
        best[i] = schedules.get(i);
      }
    }
  }

  @Override
  public OptimumBound solve(double effort, Workers workers, Runnable onJobsetDone) {
    var solver = new Solver(cluster, objective, effort);
    var solutions = new Solution[best.length];
    workers.run(
        best.length,
        (worker, i) -> {
          solutions[i] = solver.solve(best[i]);
          best[i] = solutions[i].best();
          onJobsetDone.run();
        });
    int jobs = Stream.of(best).mapToInt(schedule -> schedule.jobs().size()).sum();
    return new OptimumBound(
        Stream.of(solutions).mapToDouble(Solution::lowerBound).sum() / jobs,
        Stream.of(best).mapToDouble(schedule -> schedule.totalCost(objective)).sum() / jobs,
        (int) Stream.of(solutions).filter(Solution::proved).count(),
        best.length);
  }

  @Override
  public List<Schedule> schedules() {
    return List.of(best);
  }

  /** Refuses jobsets that are too many or too large. */
  public static void checkSize(ClusterSpec cluster, List<Jobset> jobsets) {
    List<String> excesses = new ArrayList<>();
    if (cluster.machines().size() > MAX_MACHINES) {
      excesses.add(
          "The cluster has %d machines, and the most is %d: lower cluster.copies or a count."
              .formatted(cluster.machines().size(), MAX_MACHINES));
    }
    Jobset largest = Collections.max(jobsets, Comparator.comparingInt(Jobset::size));
    if (largest.size() > MAX_JOBS) {
      excesses.add(
          "Jobset %s has %d jobs, and the most is %d: lower workload.steps, or give a file with a jobset column that cuts it up."
              .formatted(largest.id(), largest.size(), MAX_JOBS));
    }
    if (jobsets.size() > MAX_JOBSETS) {
      excesses.add(
          "There are %d jobsets, which take seconds each, and the most is %d: add --set eval.jobsets=20, or give a file with fewer."
              .formatted(jobsets.size(), MAX_JOBSETS));
    }
    if (!excesses.isEmpty()) {
      throw new InputException("--optimum is for small cases. " + String.join(" ", excesses));
    }
  }
}
