package slotwise.experiment.jobs;

import java.util.function.Function;
import java.util.function.ToLongFunction;
import slotwise.env.workload.Jobset;

/**
 * How the charts speak of one kind of cluster.
 *
 * @param subject the cluster, in a few words
 * @param inSeconds whether a tick is a second, as in a log
 * @param episodeName what a replay's title calls an episode
 * @param ticksInView how far a replay looks ahead, given its jobs' durations in rising order
 */
public record JobView(
    String subject,
    boolean inSeconds,
    Function<Jobset, String> episodeName,
    ToLongFunction<int[]> ticksInView) {
  private static final double SECONDS_IN_AN_HOUR = 3_600;

  String timeUnit() {
    return inSeconds ? "hours" : "ticks";
  }

  double inTimeUnits(long ticks) {
    return (double) ticks / (inSeconds ? SECONDS_IN_AN_HOUR : 1);
  }
}
