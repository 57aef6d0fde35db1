package slotwise.eval.optimum;

import com.google.ortools.Loader;
import com.google.ortools.sat.CpSolver;
import com.google.ortools.sat.CpSolverStatus;
import java.util.function.Function;
import slotwise.env.cluster.ClusterSpec;
import slotwise.env.cluster.Objective;
import slotwise.env.cluster.Schedule;
import slotwise.env.workload.Jobset;
import slotwise.eval.jobs.ScheduleCheck;

/**
 * Improves a schedule with CP-SAT, and bounds how far any other could improve on it.
 *
 * @param effort in CP-SAT's deterministic seconds, which count work and not time
 */
record Solver(ClusterSpec cluster, Objective objective, double effort) {
  Solver {
    Loader.loadNativeLibraries();
  }

  Solution solve(Schedule known) {
    return solve(
        known,
        space ->
            TimeIndexedModel.isSmallEnough(space)
                ? new TimeIndexedModel(space)
                : new IntervalModel(space));
  }

  Solution solve(Schedule known, Function<SearchSpace, Formulation> formulate) {
    if (known.jobs().size() == 0) {
      return new Solution(known, 0, true);
    }
    var space = new SearchSpace(cluster, objective, known);
    Formulation formulation = formulate.apply(space);
    CpSolver solver = newSolver();
    CpSolverStatus status = solver.solve(formulation.model);
    Schedule found =
        switch (status) {
          case OPTIMAL, FEASIBLE -> scheduleOf(known.jobs(), formulation, solver);
          case UNKNOWN -> known;
          default ->
              throw new IllegalStateException(
                  "CP-SAT calls jobset %s %s: %s"
                      .formatted(known.jobs().id(), status, solver.getSolutionInfo()));
        };
    Schedule best = found.totalCost(objective) < known.totalCost(objective) ? found : known;
    boolean proved = status == CpSolverStatus.OPTIMAL;
    double bound = Math.max(solver.bestObjectiveBound(), proved ? 0 : formulation.quickBound());
    return new Solution(best, space.costs.unscaled(bound), proved);
  }

  private CpSolver newSolver() {
    var solver = new CpSolver();
    solver
        .getParameters()
        .setNumWorkers(1) // Several would race, and jobsets keep the other cores busy.
        .setMaxDeterministicTime(effort)
        .setLinearizationLevel(2)
        .setCatchSigintSignal(false); // Ctrl-C must end the command, not just this search.
    return solver;
  }

  private Schedule scheduleOf(Jobset jobs, Formulation formulation, CpSolver solved) {
    int[] machine = new int[jobs.size()];
    long[] start = new long[jobs.size()];
    long[] finish = new long[jobs.size()];
    for (int job = 0; job < jobs.size(); job++) {
      Formulation.Start chosen = formulation.startOf(job, solved);
      machine[job] = chosen.machine();
      start[job] = chosen.tick();
      finish[job] = start[job] + cluster.machines().get(machine[job]).runTicks(jobs.duration(job));
    }
    return ScheduleCheck.checked(new Schedule(jobs, machine, start, finish), cluster);
  }
}
