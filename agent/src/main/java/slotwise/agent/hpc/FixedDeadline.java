package slotwise.agent.hpc;

import java.util.concurrent.TimeUnit;
import slotwise.env.hpc.LogState;

/** So many hours, or more in a backlog, where even first come, first served would miss them. */
final class FixedDeadline implements Deadline {
  /** A backlog's deadline, as a multiple of the work done for earlier jobs. */
  private static final double BACKLOG_STRETCH = 1.4;

  /** For a while past the deadline, a job may still put the start back by a little. */
  private static final long GRACE_SECONDS = 6 * 3_600;

  private static final long SLACK_SECONDS = 2 * 3_600;

  private final long seconds;
  private final WorkAhead workAhead;

  /** With 0 hours, the deadline never comes. */
  FixedDeadline(int hours, LogState state) {
    seconds = hours == 0 ? Long.MAX_VALUE / 2 : TimeUnit.HOURS.toSeconds(hours);
    workAhead = new WorkAhead(state);
  }

  @Override
  public double longestWait() {
    return Math.max((double) seconds, BACKLOG_STRETCH * workAhead.seconds());
  }

  @Override
  public long slack(long waited, long allowedWait) {
    return waited < allowedWait + GRACE_SECONDS ? SLACK_SECONDS : 0;
  }
}
