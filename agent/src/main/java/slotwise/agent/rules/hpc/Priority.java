package slotwise.agent.rules.hpc;

import java.util.Locale;
import slotwise.agent.Policy;
import slotwise.env.cluster.ClusterState;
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
  UNICEP("The highest wait / (log2(max(processors, 2)) x estimate) first."),
  HRRN("The highest wait / estimate first (highest response ratio next)."),
  WSJF("Weighted shortest job first: the lowest estimate / weight."),
  WSAF("Weighted smallest area first: the lowest estimate x processors / weight."),
  EDF("Earliest deadline first."),
  DSAF("Smallest area first among the jobs whose deadline has not passed, and then the others.");

  /** More than any job's area. */
  private static final double TO_THE_BACK = 1e19;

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
      case HRRN -> (jobs, state) -> -longestWait(jobs, state) / jobs.leastEstimate();
      case WSJF, WSAF, EDF -> (jobs, state) -> jobs.leastWeight();
      case DSAF ->
          (jobs, state) ->
              jobs.leastEstimate()
                  * jobs.leastWidth()
                  * (-jobs.leastWeight() > (double) state.now() ? 1 : TO_THE_BACK);
    };
  }

  /**
   * The rule with what this order needs of each job's columns, which {@link #order} reads as its
   * weight.
   */
  Policy<ClusterState> withKeys(Policy<ClusterState> rule) {
    return switch (this) {
      case WSJF -> new ColumnKeys(rule, (state, slot) -> state.estimate(slot) / state.weight(slot));
      case WSAF ->
          new ColumnKeys(
              rule,
              (state, slot) ->
                  state.estimate(slot) * state.job(slot).leastWidth() / state.weight(slot));
      case EDF -> new ColumnKeys(rule, ClusterState::deadline);
      case DSAF ->
          new ColumnKeys(
              rule,
              (state, slot) -> Double.isFinite(state.deadline(slot)) ? -state.deadline(slot) : 0);
      default -> rule;
    };
  }

  private static double longestWait(QueueGroup jobs, LogState state) {
    return (double) (state.now() - jobs.firstArrival());
  }
}
