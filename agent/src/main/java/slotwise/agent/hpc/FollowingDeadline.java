package slotwise.agent.hpc;

import java.util.OptionalLong;
import slotwise.env.hpc.LogState;

/**
 * A little more than the longest wait that EASY would have had on this cluster so far. That is
 * known only with some delay, so a growing backlog raises the deadline too.
 */
final class FollowingDeadline implements Deadline {
  private static final double EASY_STRETCH = 1.15;
  private static final double BACKLOG_STRETCH = 1.2;
  private static final long LEAST_SECONDS = 3_600;

  /** So many of the oldest jobs should all keep the deadline. */
  private static final int PROTECTED_JOBS = 8;

  /**
   * By this share of the deadline a job may put the start back, until the deadline has passed by as
   * much.
   */
  private static final double SLACK = 0.04;

  private final LogState state;
  private final ShadowEasy easy;
  private final WorkAhead workAhead;

  FollowingDeadline(LogState state) {
    this.state = state;
    easy = new ShadowEasy(state);
    workAhead = new WorkAhead(state);
  }

  @Override
  public double longestWait() {
    OptionalLong assumed = state.assumedLongestWait();
    long underEasy = assumed.isPresent() ? assumed.getAsLong() : easy.longestWait();
    return Math.max(EASY_STRETCH * (double) underEasy, BACKLOG_STRETCH * workAhead.seconds());
  }

  @Override
  public long allowedWait(double longestWait) {
    return Math.max(LEAST_SECONDS, (long) (longestWait - headStart()));
  }

  @Override
  public long slack(long waited, long allowedWait) {
    return (double) waited < (1 + SLACK) * (double) allowedWait
        ? (long) (SLACK * (double) allowedWait)
        : 0;
  }

  /** Wide jobs that arrive together must run one after another, so the first must start early. */
  private double headStart() {
    int slot = state.oldest();
    long firstArrival = state.arrival(slot);
    double workBefore = 0;
    double most = 0;
    for (int job = 0; job < PROTECTED_JOBS && slot != LogState.NONE; job++) {
      most = Math.max(most, workBefore - (double) (state.arrival(slot) - firstArrival));
      workBefore += state.estimate(slot) * state.history().share(state.rank(slot));
      slot = state.nextOldest(slot);
    }
    return most;
  }
}
