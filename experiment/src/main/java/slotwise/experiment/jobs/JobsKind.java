package slotwise.experiment.jobs;

import java.util.List;
import slotwise.env.cluster.ClusterState;
import slotwise.env.cluster.Schedule;
import slotwise.env.workload.Jobset;
import slotwise.experiment.kind.EnvironmentKind;
import slotwise.experiment.kind.ScheduleTable;
import slotwise.experiment.kind.UserRules;

/** What the kinds that schedule jobs have in common: clusters and logs. */
public interface JobsKind<M> extends EnvironmentKind<ClusterState, Schedule, M> {
  UserRules<ClusterState> USER_RULES =
      new UserRules<>(
          ClusterState.class,
          state -> state.slots() * state.machines(),
          "state.action(slot, machine)");

  @Override
  default UserRules<ClusterState> userRules() {
    return USER_RULES;
  }

  /** The ids of the rows of the workload that a job stands for. */
  default List<String> idsOf(Jobset jobs, int job) {
    return List.of(jobs.jobId(job));
  }

  @Override
  default ScheduleTable<Schedule> scheduleTable() {
    return (policy, schedules, rows) -> {
      for (Schedule schedule : schedules) {
        Jobset jobs = schedule.jobs();
        for (int job = 0; job < jobs.size(); job++) {
          for (String id : idsOf(jobs, job)) {
            rows.add(
                policy,
                jobs.id(),
                id,
                schedule.machine(job),
                jobs.origin() + jobs.arrival(job),
                jobs.origin() + schedule.start(job),
                jobs.origin() + schedule.finish(job));
          }
        }
      }
    };
  }
}
