package slotwise.env.objective;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import slotwise.env.cluster.FinishedJob;
import slotwise.env.cluster.Objective;
import slotwise.env.cluster.Schedule;
import slotwise.env.workload.JobColumn;
import slotwise.env.workload.Jobset;

/**
 * Another objective, plus a penalty for each job that waits longer than a limit. No scheduler can
 * promise a limit when more work arrives than fits, so it is a price and not a rule of the
 * simulator.
 *
 * @param penalty a job that is over the limit costs this much more, times its wait over the limit
 */
public record WaitLimit(Objective base, long ticks, double penalty) implements Objective {
  /** The objective itself, if it has no limit. */
  public static Objective baseOf(Objective objective) {
    return objective instanceof WaitLimit limit ? limit.base : objective;
  }

  @Override
  public double cost(FinishedJob job) {
    return base.cost(job) + penaltyFor(job);
  }

  @Override
  public String inWords() {
    return base.inWords() + " with wait penalty";
  }

  @Override
  public String scoreName() {
    return base.scoreName() + " plus wait penalty";
  }

  @Override
  public String name() {
    return base.name();
  }

  @Override
  public Optional<Set<JobColumn>> columns() {
    return base.columns();
  }

  @Override
  public double costPerTick(Jobset jobs, int job) {
    return base.costPerTick(jobs, job);
  }

  @Override
  public boolean isMean() {
    return base.isMean();
  }

  @Override
  public double score(List<Schedule> schedules) {
    return base.score(schedules) + penalties().score(schedules);
  }

  @Override
  public double smoothScore(Schedule schedule) {
    return base.smoothScore(schedule) + penalties().smoothScore(schedule);
  }

  @Override
  public double[] costs(List<Schedule> schedules) {
    double[] costs = base.costs(schedules);
    double[] penalties = penalties().costs(schedules);
    Arrays.setAll(costs, job -> costs[job] + penalties[job]);
    return costs;
  }

  private Objective penalties() {
    return this::penaltyFor;
  }

  private double penaltyFor(FinishedJob job) {
    return job.waitTicks() > ticks ? penalty * (double) job.waitTicks() / (double) ticks : 0;
  }
}
