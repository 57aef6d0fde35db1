package slotwise.experiment.code;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import slotwise.env.cluster.FinishedJob;
import slotwise.env.cluster.Objective;
import slotwise.env.cluster.Schedule;
import slotwise.env.workload.JobColumn;
import slotwise.env.workload.Jobset;

/** A user's objective. Threads may share it, since each gets its own instance of the class. */
public final class CheckedCost implements Objective {
  private static final String COST = "cost";

  private final UserCode code;
  private final ThreadLocal<Witness<Objective>> instances;
  private final boolean isMean;
  private final String words;

  public CheckedCost(UserCode code) {
    this.code = code;
    Supplier<Objective> fresh = code.instances(Objective.class, "Objective", type -> true);
    instances = ThreadLocal.withInitial(() -> new Witness<>(fresh));
    isMean = ask("isMean", Objective::isMean);
    words = ask("inWords", Objective::inWords);
  }

  @Override
  public double cost(FinishedJob job) {
    Witness<Objective> own = instances.get();
    double cost;
    double again;
    try {
      cost = own.usual.cost(job);
      again = own.isDue() ? own.second.cost(job) : cost;
    } catch (Throwable e) {
      throw code.failure(COST, e);
    }
    if (finite(COST, cost) != again) {
      throw Witness.disagreement(code, COST);
    }
    return cost;
  }

  @Override
  public double costPerTick(Jobset jobs, int job) {
    Objective own = instances.get().usual;
    double cost;
    try {
      cost = own.costPerTick(jobs, job);
    } catch (Throwable e) {
      throw code.failure("costPerTick", e);
    }
    return finite("costPerTick", cost);
  }

  @Override
  public double[] costs(List<Schedule> schedules) {
    double[] costs = ask(COST, own -> own.costs(schedules));
    for (double cost : costs) {
      finite(COST, cost);
    }
    return costs;
  }

  @Override
  public double score(List<Schedule> schedules) {
    return finite(COST, ask(COST, own -> own.score(schedules)));
  }

  @Override
  public double smoothScore(Schedule schedule) {
    return finite(COST, ask(COST, own -> own.smoothScore(schedule)));
  }

  @Override
  public Optional<Set<JobColumn>> columns() {
    return ask("columns", Objective::columns);
  }

  @Override
  public boolean isMean() {
    return isMean;
  }

  @Override
  public String inWords() {
    return words;
  }

  @Override
  public String scoreName() {
    return ask("scoreName", Objective::scoreName);
  }

  @Override
  public String name() {
    return code.name();
  }

  private <T> T ask(String method, Function<Objective, T> question) {
    Objective own = instances.get().usual;
    try {
      return question.apply(own);
    } catch (Throwable e) {
      throw code.failure(method, e);
    }
  }

  private double finite(String method, double cost) {
    if (!Double.isFinite(cost)) {
      throw code.wrongAnswer(method, "returned " + cost + ", but a cost must be a finite number.");
    }
    return cost;
  }
}
