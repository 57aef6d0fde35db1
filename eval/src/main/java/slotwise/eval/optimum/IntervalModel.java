package slotwise.eval.optimum;

import com.google.ortools.sat.BoolVar;
import com.google.ortools.sat.CpModel;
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
 * proves less than a {@link TickModel} in the same time.
 */
final class IntervalModel implements Formulation {
  private final Choices choices;
  private final CpModel model = new CpModel();
  private final CumulativeConstraint[][] usage; // [machine][resource]
  private final List<IntVar> waits = new ArrayList<>();
  private final List<List<Literal>> chosen = new ArrayList<>(); // [job][option]

  IntervalModel(Choices choices) {
    this.choices = choices;
    usage = new CumulativeConstraint[choices.machines()][choices.resources()];
    for (int machine = 0; machine < usage.length; machine++) {
      for (int r = 0; r < choices.resources(); r++) {
        usage[machine][r] = model.addCumulative(choices.capacity(machine, r));
      }
    }
    LinearExprBuilder cost = LinearExpr.newBuilder();
    for (int job = 0; job < choices.jobs.size(); job++) {
      cost.add(costOf(job, addJob(job)));
    }
    model.minimize(cost);
  }

  @Override
  public CpModel model() {
    return model;
  }

  @Override
  public double quickBound() {
    return (double) choices.unhinderedCost();
  }

  @Override
  public Start startOf(int job, CpSolver solved) {
    int option = chosen.get(job).stream().map(solved::booleanValue).toList().indexOf(true);
    return new Start(
        choices.of(job).get(option).machine(),
        choices.jobs.arrival(job) + solved.value(waits.get(job)));
  }

  /** Returns the job's completion time. */
  private LinearExpr addJob(int job) {
    List<Choices.Option> options = choices.of(job);
    IntVar wait =
        model.newIntVar(
            0, options.stream().mapToLong(Choices.Option::longestWait).max().orElseThrow(), "");
    model.addHint(wait, choices.known.waitTicks(job));
    LinearExpr start = LinearExpr.affine(wait, 1, choices.jobs.arrival(job));
    LinearExprBuilder completion = LinearExpr.newBuilder().add(wait);
    List<Literal> machines = new ArrayList<>();
    for (Choices.Option option : options) {
      BoolVar here = model.newBoolVar("");
      machines.add(here);
      model.addHint(here, option.machine() == choices.known.machine(job));
      completion.addTerm(here, option.ticks());
      IntervalVar run = model.newOptionalFixedSizeIntervalVar(start, option.ticks(), here, "");
      for (int r = 0; r < choices.resources(); r++) {
        usage[option.machine()][r].addDemand(run, choices.jobs.demand(job, r));
      }
    }
    model.addExactlyOne(machines);
    waits.add(wait);
    chosen.add(machines);
    return completion.build();
  }

  private LinearExpr costOf(int job, LinearExpr completion) {
    Costs costs = choices.costs;
    LinearExpr charged = LinearExpr.term(completion, costs.perTick(job));
    if (costs.least(job) == 0) {
      return charged;
    }
    long longest =
        choices.of(job).stream()
            .mapToLong(option -> option.longestWait() + option.ticks())
            .max()
            .orElseThrow();
    IntVar cost = model.newIntVar(costs.least(job), costs.of(job, longest), "");
    model.addHint(cost, costs.of(job, choices.known.completionTime(job)));
    model.addGreaterOrEqual(cost, charged);
    return cost.build();
  }
}
