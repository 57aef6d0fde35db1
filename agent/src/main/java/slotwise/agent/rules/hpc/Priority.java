package slotwise.agent.rules.hpc;

import java.util.Locale;
import slotwise.env.hpc.LogScale;
import slotwise.env.hpc.LogState;
import slotwise.env.hpc.QueueGroup;
import slotwise.env.hpc.QueueSearch;

/** The orders of a log's queue. The job with the lowest priority number goes first. */
enum Priority {
  FCFS("First come, first served."),
  SJF("Shortest job first, by the user's estimate."),
  SAF("Smallest area first: the lowest estimate x processors."),
  F1("The lowest log10(estimate) x processors + 870 log10(submit time) first."),
  WFP3("The highest (wait / estimate)^3 x processors first."),
  UNICEP("The highest wait / (log2(max(processors, 2)) x estimate) first.");

  private static final double F1_SUBMIT_WEIGHT = 870;
  private static final double LOG_OF_2 = Math.log(2);

  final String description;

  Priority(String description) {
    this.description = description;
  }

  String key() {
    return name().toLowerCase(Locale.ROOT);
  }

  QueueSearch.Order order(LogScale scale) {
    double units = scale.unitsPerProcessor();
    return switch (this) {
      case FCFS -> QueueSearch.Order.ARRIVAL;
      case SJF -> (jobs, state) -> jobs.leastEstimate();
      case SAF -> (jobs, state) -> jobs.leastEstimate() * jobs.leastWidth();
      case F1 ->
          (jobs, state) -> {
            long submit = state.origin() + jobs.firstArrival() - scale.start();
            return Math.log10(jobs.leastEstimate()) * (jobs.leastWidth() / units)
                + F1_SUBMIT_WEIGHT * Math.log10((double) Math.max(1, submit));
          };
      case WFP3 ->
          (jobs, state) -> {
            double stretch = longestWait(jobs, state) / jobs.leastEstimate();
            return -stretch * stretch * stretch * jobs.mostWidth();
          };
      case UNICEP ->
          (jobs, state) -> {
            double bits = Math.log(Math.max(jobs.leastWidth() / units, 2)) / LOG_OF_2;
            return -longestWait(jobs, state) / (bits * jobs.leastEstimate());
          };
    };
  }

  private static double longestWait(QueueGroup jobs, LogState state) {
    return (double) (state.now() - jobs.firstArrival());
  }
}
