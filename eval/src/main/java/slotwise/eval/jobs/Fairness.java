package slotwise.eval.jobs;

import java.util.DoubleSummaryStatistics;
import java.util.List;
import slotwise.agent.rules.market.game.Jain;
import slotwise.env.RadixSort;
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
      int size = schedule.jobs().size();
      double[] means =
          RadixSort.groups(size, job -> grouping.of(schedule, job)).stream()
              .mapToDouble(members -> mean(schedule, members, figure))
              .toArray();
      sum += size == 0 ? 0 : size * Jain.index(means);
      jobs += size;
    }
    return sum / jobs;
  }

  private static double mean(Schedule schedule, int[] jobs, JobMetrics.JobFigure figure) {
    var values = new DoubleSummaryStatistics();
    for (int job : jobs) {
      values.accept(figure.of(schedule, job));
    }
    return values.getAverage();
  }
}
