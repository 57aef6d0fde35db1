package slotwise.eval.optimum;

import com.google.ortools.sat.CpModel;
import com.google.ortools.sat.CpSolver;

/** A jobset's {@link SearchSpace} as a CP-SAT model that minimises its {@link ScaledCosts}. */
abstract class Formulation {
  /** Where and when a job starts. */
  record Start(int machine, long tick) {}

  final SearchSpace space;
  final CpModel model = new CpModel();

  Formulation(SearchSpace space) {
    this.space = space;
  }

  /** A lower bound that needs no search. */
  double quickBound() {
    return (double) space.noWaitCost();
  }

  /** Reads one job's part of the solver's best solution. */
  abstract Start startOf(int job, CpSolver solved);
}
