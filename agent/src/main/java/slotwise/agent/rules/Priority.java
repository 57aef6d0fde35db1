package slotwise.agent.rules;

import java.util.Locale;
import slotwise.env.cluster.ClusterState;
import slotwise.env.cluster.QueueGroup;
import slotwise.env.cluster.QueueSearch;
import slotwise.env.log.LogScale;

/**
 * The orders of a log's queue, lowest first, from a job's estimate r, its processors n, its submit
 * time s and its wait w.
 */
public enum Priority {
  /** First come, first served: s. */
  FCFS,
  /** Shortest job first: r. */
  SJF,
  /** Smallest area first: r n. */
  SAF,
  /** log10(r) n + 870 log10(s). */
  F1,
  /** -(w / r)^3 n. */
  WFP3,
  /** -w / (log2(max(n, 2)) r). */
  UNICEP;

  private static final double F1_SUBMIT_WEIGHT = 870;
  private static final double LOG_OF_2 = Math.log(2);

  String key() {
    return name().toLowerCase(Locale.ROOT);
  }

  QueueSearch.Order order(LogScale scale) {
    double units = scale.unitsPerProcessor();
    return switch (this) {
      case FCFS -> (jobs, state) -> (double) jobs.firstArrival();
      case SJF -> (jobs, state) -> jobs.leastEstimate();
      case SAF -> (jobs, state) -> jobs.leastEstimate() * jobs.leastWidth();
      case F1 ->
          (jobs, state) -> {
            long submit = state.log().origin() + jobs.firstArrival() - scale.start();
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

  private static double longestWait(QueueGroup jobs, ClusterState state) {
    return (double) (state.now() - jobs.firstArrival());
  }
}
