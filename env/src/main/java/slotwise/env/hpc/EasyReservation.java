package slotwise.env.hpc;

import slotwise.env.cluster.Timeline;

/**
 * EASY backfilling's promise to one waiting job: the time at which the estimates say it can start.
 * As a filter, it passes the jobs that fit now and would not delay that start.
 */
public final class EasyReservation implements QueueSearch.Filter {
  private int[] spare = new int[0]; // What stays free beside the job when it starts.
  private long secondsAway;

  /** A running job that has passed its estimate is expected to end now. */
  public void makeFor(LogState state, int slot) {
    makeFor(state, slot, 0);
  }

  /** As {@link #makeFor(LogState, int)}, for a start that is at least so many seconds away. */
  public void makeFor(LogState state, int slot, long leastSeconds) {
    Timeline timeline = state.timeline(0);
    QueueGroup job = state.job(slot);
    int segment = timeline.segmentAt(state.now() + leastSeconds);
    if (!timeline.fits(segment, job.leastDemand, 0)) {
      // Only running jobs are on a log's timeline, so its room only grows and can be bisected.
      for (int span = timeline.segments() - 1 - segment; span > 1; span -= span / 2) {
        segment += timeline.fits(segment + span / 2, job.leastDemand, 0) ? 0 : span / 2;
      }
      segment++;
    }
    if (spare.length != state.resources()) {
      spare = new int[state.resources()];
    }
    for (int r = 0; r < spare.length; r++) {
      spare[r] = timeline.free(segment, r) - state.demand(slot, r);
    }
    secondsAway = Math.max(leastSeconds, timeline.from(segment) - state.now());
  }

  /** Also lets through the jobs that end within so many seconds. */
  public void tolerate(long seconds) {
    secondsAway = Math.max(secondsAway, seconds);
  }

  @Override
  public boolean mayPass(QueueGroup jobs, LogState state) {
    return jobs.mayFitIn(state.free()) && !isDelayedBy(jobs);
  }

  public long secondsAway() {
    return secondsAway;
  }

  /** Whether each of the jobs, if started now, could put the start back. */
  public boolean isDelayedBy(QueueGroup jobs) {
    return jobs.leastEstimate > secondsAway && !jobs.mayFitIn(spare);
  }
}
