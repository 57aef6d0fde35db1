package slotwise.eval.optimum;

import com.google.ortools.sat.CpModel;
import com.google.ortools.sat.CpSolver;

/** A jobset's {@link Choices} as a CP-SAT model that minimises its {@link Costs}. */
interface Formulation {
  /** Where and when a job starts. */
  record Start(int machine, long tick) {}

  CpModel model();

  /** A lower bound that needs no search. */
  double quickBound();

  /** Reads one job's part of the solver's best solution. */
  Start startOf(int job, CpSolver solved);
}
