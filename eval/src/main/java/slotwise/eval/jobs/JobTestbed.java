package slotwise.eval.jobs;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import slotwise.env.cluster.Cluster;
import slotwise.env.cluster.ClusterState;
import slotwise.env.cluster.Objective;
import slotwise.env.cluster.Schedule;
import slotwise.env.workload.Jobset;
import slotwise.eval.Testbed;
import slotwise.eval.Trait;
import slotwise.eval.waits.JobWaits;

/** What the testbeds of clusters and of logs share: they schedule jobs for an objective. */
public interface JobTestbed<M> extends Testbed<ClusterState, Jobset, Schedule, M> {
  Cluster cluster();

  Objective objective();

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
