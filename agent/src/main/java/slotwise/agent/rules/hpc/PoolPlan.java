package slotwise.agent.rules.hpc;

import slotwise.env.cluster.Timeline;
import slotwise.env.hpc.LogState;
import slotwise.env.hpc.QueueGroup;

/** A {@link Plan} for a cluster that is one pool. */
final class PoolPlan extends Timeline implements Plan {
  /** How many of the latest bookings may tell a search where to begin. */
  private static final int HINTS = 64;

  private final int[] overrunning;

  private final LogState state;

  private final QueueGroup[] hintJob = new QueueGroup[HINTS];
  private final int[] hintDuration = new int[HINTS];
  private final long[] hintStart = new long[HINTS];
  private int bookings;

  PoolPlan(LogState state) {
    super(state.spec().machines().get(0));
    this.state = state;
    overrunning = new int[state.resources()];
  }

  @Override
  public void begin() {
    copy(state.timeline(0));
    measureOverruns();
    reserve(overrunning, 0, state.now(), state.now() + 1);

    bookings = 0;
  }

  @Override
  public boolean carryOn() {
    boolean holds = from(0) == state.now() || !measureOverruns();
    advanceTo(state.now());
    return holds;
  }

  @Override
  public boolean hasRoomNow(Booking booking) {
    return earliestStart(
            state.job(booking.slot).leastDemand(), 0, state.estimate(booking.slot), state.now())
        == state.now();
  }

  @Override
  public void book(Booking booking, long latestStart) {
    int slot = booking.slot;
    QueueGroup job = state.job(slot);
    int[] demand = job.leastDemand();
    int duration = state.estimate(slot);
    int first = segmentAt(notBefore(state.now(), demand, duration));
    long start = earliestStart(first, demand, 0, duration, latestStart);
    if (start == Timeline.NEVER) {
      return;
    }
    reserve(demand, 0, start, start + duration);
    booking.start = start;
    int hint = bookings++ % HINTS;
    hintJob[hint] = job;
    hintDuration[hint] = duration;
    hintStart[hint] = start;
  }

  /** A job cannot start before one that is no larger and no longer, and was booked before it. */
  private long notBefore(long now, int[] demand, int duration) {
    long bound = now;
    for (int hint = 0; hint < Math.min(bookings, HINTS); hint++) {
      if (hintStart[hint] > bound
          && hintDuration[hint] <= duration
          && hintJob[hint].mayFitIn(demand)) {
        bound = hintStart[hint];
      }
    }
    return bound;
  }

  /** Says whether any job has passed its estimate. */
  private boolean measureOverruns() {
    boolean any = false;
    for (int r = 0; r < overrunning.length; r++) {
      overrunning[r] = state.timeline(0).free(0, r) - state.freeNow(0, r);
      any |= overrunning[r] > 0;
    }
    return any;
  }
}
