package slotwise.eval.optimum;

import com.google.ortools.sat.BoolVar;
import com.google.ortools.sat.CpSolver;
import com.google.ortools.sat.CumulativeConstraint;
import com.google.ortools.sat.IntVar;
import com.google.ortools.sat.IntervalVar;
import com.google.ortools.sat.LinearExpr;
import com.google.ortools.sat.LinearExprBuilder;
import com.google.ortools.sat.Literal;
import java.util.ArrayList;
import java.util.List;

/**
 * An optional interval for each job and machine. Its size does not depend on the durations, but it
 * proves less than a {@link TimeIndexedModel} in the same time.
 */
final class IntervalModel extends Formulation {

  private final CumulativeConstraint[][] usage; // [machine][resource]
  private final List<IntVar> waits = new ArrayList<>();
  private final List<List<Literal>> chosen = new ArrayList<>(); // [job][option]

  IntervalModel(SearchSpace space) {
    super(space);
    usage = new CumulativeConstraint[space.machines()][space.resources()];
    for (int machine = 0; machine < usage.length; machine++) {
      for (int r = 0; r < space.resources(); r++) {
        usage[machine][r] = model.addCumulative(space.capacity(machine, r));
      }
    }
    LinearExprBuilder cost = LinearExpr.newBuilder();
    for (int job = 0; job < space.jobs.size(); job++) {
      cost.add(costOf(job, addJob(job)));
    }
    model.minimize(cost);
  }

  @Override
  Start startOf(int job, CpSolver solved) {
    int option = chosen.get(job).stream().map(solved::booleanValue).toList().indexOf(true);
    return new Start(
        space.of(job).get(option).machine(),
        space.jobs.arrival(job) + solved.value(waits.get(job)));
  }

  /** Returns the job's completion time. */
  private LinearExpr addJob(int job) {
    List<SearchSpace.Option> options = space.of(job);
    IntVar wait =
        model.newIntVar(
            0, options.stream().mapToLong(SearchSpace.Option::longestWait).max().orElseThrow(), "");
    model.addHint(wait, space.known.waitTicks(job));
    LinearExpr start = LinearExpr.affine(wait, 1, space.jobs.arrival(job));
    LinearExprBuilder completion = LinearExpr.newBuilder().add(wait);
    List<Literal> machines = new ArrayList<>();
    for (SearchSpace.Option option : options) {
      BoolVar here = model.newBoolVar("");
      machines.add(here);
      model.addHint(here, option.machine() == space.known.machine(job));
      completion.addTerm(here, option.ticks());
      IntervalVar run = model.newOptionalFixedSizeIntervalVar(start, option.ticks(), here, "");
      for (int r = 0; r < space.resources(); r++) {
        usage[option.machine()][r].addDemand(run, space.jobs.demand(job, r));
      }
    }
    model.addExactlyOne(machines);
    waits.add(wait);
    chosen.add(machines);
    return completion.build();
  }

  private LinearExpr costOf(int job, LinearExpr completion) {
    ScaledCosts costs = space.costs;
    LinearExpr charged = LinearExpr.term(completion, costs.perTick(job));
    if (costs.least(job) == 0) {
      return charged;
    }
    long longest =
        space.of(job).stream()
            .mapToLong(option -> option.longestWait() + option.ticks())
            .max()
            .orElseThrow();
    IntVar cost = model.newIntVar(costs.least(job), costs.of(job, longest), "");
    model.addHint(cost, costs.of(job, space.known.completionTime(job)));
    model.addGreaterOrEqual(cost, charged);
    return cost.build();
  }
}
