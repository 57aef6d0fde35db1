package slotwise.env.hpc;

import org.jspecify.annotations.Nullable;
import slotwise.env.cluster.Timeline;
import slotwise.env.node.NodeState;

/**
 * EASY backfilling's promise to one waiting job: the time at which the estimates say it can start.
 * As a filter, it passes the jobs that fit now and would not delay that start.
 */
public final class EasyReservation implements QueueSearch.Filter {
  private int[] spare = new int[0]; // What stays free in a pool beside the job when it starts.
  private long secondsAway;
  private int reserved;
  private @Nullable NodeReservation onNodes;

  /** A running job that has passed its estimate is expected to end now. */
  public void makeFor(LogState state, int slot) {
    makeFor(state, slot, 0);
  }

  /** As {@link #makeFor(LogState, int)}, for a start that is at least so many seconds away. */
  @SuppressWarnings("ReferenceEquality") // A rule may be shown several clusters in turn.
  public void makeFor(LogState state, int slot, long leastSeconds) {
    if (spare.length != state.resources()) {
      spare = new int[state.resources()];
    }
    reserved = slot;
    NodeState nodes = state.nodes();
    if (nodes == null || onNodes == null || onNodes.nodes != nodes) {
      onNodes = nodes == null ? null : new NodeReservation(nodes);
    }
    long notBefore = state.now() + Math.max(0, leastSeconds);
    long start =
        onNodes == null
            ? startInPool(state.timeline(0), state.job(slot), notBefore)
            : onNodes.makeFor(state.job(slot), notBefore, state.free().mayFit(state.job(slot)));
    secondsAway = Math.max(notBefore, start) - state.now();
  }

  /** Also lets through the jobs that end within so many seconds. */
  public void tolerate(long seconds) {
    secondsAway = Math.max(secondsAway, seconds);
    if (onNodes != null) {
      onNodes.strictness = new Object();
    }
  }

  /**
   * Has the next job that starts go on nodes where it delays nothing, if it has passed this filter.
   */
  public void enforce(LogState state) {
    NodeReservation kept = onNodes;
    if (kept != null) {
      state.placeNextWith(
          slot ->
              slot == reserved || state.estimate(slot) <= secondsAway
                  ? null
                  : kept.pickBeside(state.job(slot)));
    }
  }

  @Override
  public boolean mayPass(QueueGroup jobs, LogState state) {
    // Room beside the reservation is room now too, so a group of long jobs needs no second look.
    return jobs.mayFitIn(state.free().units)
        && !isDelayedBy(jobs)
        && ((jobs.leastEstimate > secondsAway && jobs.low != null)
            || state.free().mayFitNodes(jobs));
  }

  @Override
  public @Nullable Object strictness() {
    return onNodes == null ? null : onNodes.strictness;
  }

  public long secondsAway() {
    return secondsAway;
  }

  /** Whether each of the jobs, if started now, could put the start back. */
  public boolean isDelayedBy(QueueGroup jobs) {
    return jobs.leastEstimate > secondsAway
        && !(onNodes == null ? jobs.mayFitIn(spare) : onNodes.mayRunBeside(jobs));
  }

  private long startInPool(Timeline timeline, QueueGroup job, long notBefore) {
    int segment = timeline.segmentAt(notBefore);
    if (!timeline.fits(segment, job.leastDemand, 0)) {
      // Only running jobs are on a log's timeline, so its room only grows and can be bisected.
      for (int span = timeline.segments() - 1 - segment; span > 1; span -= span / 2) {
        segment += timeline.fits(segment + span / 2, job.leastDemand, 0) ? 0 : span / 2;
      }
      segment++;
    }
    for (int r = 0; r < spare.length; r++) {
      spare[r] = timeline.free(segment, r) - job.leastDemand[r];
    }
    return timeline.from(segment);
  }
}
