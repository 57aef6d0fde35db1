package slotwise.eval.jobs;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import slotwise.agent.Policy;
import slotwise.env.cluster.Cluster;
import slotwise.env.cluster.ClusterState;
import slotwise.env.cluster.Objective;
import slotwise.env.cluster.Schedule;
import slotwise.env.objective.DeadlineMisses;
import slotwise.env.objective.Stake;
import slotwise.env.objective.Stakes;
import slotwise.env.workload.Jobset;
import slotwise.eval.Episodes;
import slotwise.eval.Testbed;
import slotwise.eval.Trait;
import slotwise.eval.stats.Groups;
import slotwise.eval.waits.JobWaits;

/** What the testbeds of clusters and of logs share: they schedule jobs for an objective. */
public interface JobTestbed<M> extends Testbed<ClusterState, Jobset, Schedule, M> {
  Cluster cluster();

  Objective objective();

  /** A sound rule that needs no tuning, by which to tell what score is usual for these jobs. */
  Policy<ClusterState> ordinaryRule(List<Jobset> jobsets);

  /** What jobs have at stake under the objective, on the scales of these training jobs. */
  default List<Stake> stakes(Supplier<List<Jobset>> training) {
    return Stakes.of(objective(), training, this::usualScore);
  }

  /** The score of these jobs under the {@link #ordinaryRule}. */
  default double usualScore(Objective scored, List<Jobset> jobsets) {
    return Jobset.count(jobsets) == 0
        ? 0
        : scored.score(
            Episodes.schedules(
                cluster().newSimulator(objective()), jobsets, ordinaryRule(jobsets)));
  }

  @Override
  default String scoreName() {
    return objective().scoreName();
  }

  @Override
  default int jobsIn(Jobset jobs) {
    return jobs.size();
  }

  @Override
  default Optional<String> firstFault(Schedule schedule) {
    return ScheduleCheck.firstFault(schedule, cluster());
  }

  @Override
  default Groups.Costs kindOfCosts() {
    return objective() instanceof DeadlineMisses ? Groups.Costs.MISSES : Groups.Costs.DELAYS;
  }

  @Override
  default JobWaits waits(List<Schedule> schedules) {
    return ScheduleWaits.of(schedules);
  }

  @Override
  default Map<Trait, Double> traits(List<Jobset> jobsets) {
    return JobTraits.of(jobsets, cluster());
  }

  @Override
  default double[] costs(List<Schedule> schedules) {
    return objective().costs(schedules);
  }
}
