package slotwise.env.cluster;

import java.util.concurrent.TimeUnit;

/**
 * Gives the oldest waiting job a deadline, and passes only the jobs whose estimates let it keep
 * that. Until then the policy is free, so it can drain the cluster for a wide job when that is
 * cheap. The deadline stretches in a backlog, where even first come, first served would miss it.
 */
final class StarvationGuard implements QueueSearch.Filter {
  /** A backlog's deadline, as a multiple of the work done for earlier jobs. */
  private static final double BACKLOG_STRETCH = 1.4;

  /** For a while past the deadline, a job may still put the start back by a little. */
  private static final long GRACE_SECONDS = 6 * 3_600;

  private static final long SLACK_SECONDS = 2 * 3_600;

  private final long guardSeconds;
  private final EasyReservation earliest = new EasyReservation();
  private final EasyReservation promised = new EasyReservation();
  private long allowedWait;
  private long waited;
  private int oldest;

  /** With 0 hours, every job that fits passes. */
  StarvationGuard(int hours) {
    guardSeconds = hours == 0 ? Long.MAX_VALUE / 2 : TimeUnit.HOURS.toSeconds(hours);
  }

  void update(ClusterState state) {
    oldest = state.log().oldest();
    waited = state.now() - state.arrival(oldest);
    allowedWait =
        Math.max(guardSeconds, (long) (BACKLOG_STRETCH * state.log().workAheadOfOldest()));
    earliest.makeFor(state, oldest);
    long slack = waited < allowedWait + GRACE_SECONDS ? SLACK_SECONDS : 0;
    promised.makeFor(state, oldest, allowedWait - waited);
    promised.tolerate(earliest.secondsAway() + slack);
  }

  /** The oldest job's earliest start, by the estimates. */
  EasyReservation earliest() {
    return earliest;
  }

  /** Whether the oldest job must start before time moves on, if it fits. */
  boolean isDue() {
    return waited >= allowedWait;
  }

  /** A wait as a share of what the oldest job is allowed. */
  float shareOfAllowed(long wait) {
    return (float) wait / (float) allowedWait;
  }

  @Override
  public boolean mayPass(QueueGroup jobs, ClusterState state) {
    return promised.mayPass(jobs, state);
  }
}
