package slotwise.eval.jobs;

import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import slotwise.agent.rules.market.game.Jain;
import slotwise.env.cluster.Objective;
import slotwise.env.cluster.Schedule;

/**
 * Jain's index within each jobset, averaged over jobsets by their number of jobs. Only groups that
 * have jobs count.
 */
final class Fairness {
  private Fairness() {}

  /** Over the tenants' mean slowdowns. */
  static double ofTenants(List<Schedule> schedules) {
    return meanIndex(
        schedules,
        (schedule, job) -> schedule.jobs().labels(job).tenant(),
        (schedule, job) -> schedule.cost(job, Objective.SLOWDOWN));
  }

  /** Over the machines' mean completion times. */
  static double ofMachines(List<Schedule> schedules) {
    return meanIndex(schedules, Schedule::machine, Schedule::completionTime);
  }

  @FunctionalInterface
  private interface Grouping {
    int of(Schedule schedule, int job);
  }

  private static double meanIndex(
      List<Schedule> schedules, Grouping grouping, JobMetrics.JobFigure figure) {
    double sum = 0;
    long jobs = 0;
    for (Schedule schedule : schedules) {
      Map<Integer, DoubleSummaryStatistics> groups = new HashMap<>();
      int size = schedule.jobs().size();
      for (int job = 0; job < size; job++) {
        groups
            .computeIfAbsent(grouping.of(schedule, job), unused -> new DoubleSummaryStatistics())
            .accept(figure.of(schedule, job));
      }
      if (size > 0) {
        sum +=
            size
                * Jain.index(
                    groups.values().stream()
                        .mapToDouble(DoubleSummaryStatistics::getAverage)
                        .toArray());
        jobs += size;
      }
    }
    return sum / jobs;
  }
}
