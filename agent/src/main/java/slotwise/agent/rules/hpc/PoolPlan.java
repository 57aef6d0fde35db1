package slotwise.agent.rules.hpc;

import java.util.Arrays;
import slotwise.env.cluster.Timeline;
import slotwise.env.hpc.LogState;
import slotwise.env.hpc.QueueGroup;

/** A {@link Plan} for a cluster that is one pool. */
final class PoolPlan extends Timeline implements Plan {
  private static final int HINT_BITS = 6;

  /**
   * What a search has seen: before this segment, the demand fits for no longer than so many seconds
   * at a stretch. That stays true, since bookings only take room and only add segments.
   */
  private static final class Hint {
    final int[] demand;
    long longestGap;
    int segment;

    Hint(int resources) {
      demand = new int[resources];
    }
  }

  private final int[] overrunning;

  private final LogState state;

  private final Hint[] hints = new Hint[1 << HINT_BITS];
  private long hinted; // A bit for each of the hints that holds.

  PoolPlan(LogState state) {
    super(state.spec().machines().get(0));
    this.state = state;
    overrunning = new int[state.resources()];
    Arrays.setAll(hints, place -> new Hint(state.resources()));
  }

  @Override
  public void begin() {
    copy(state.timeline(0));
    measureOverruns();
    reserve(overrunning, 0, state.now(), state.now() + 1);

    hinted = 0;
  }

  @Override
  public boolean carryOn() {
    boolean holds = from(0) == state.now() || !measureOverruns();
    hinted = from(0) == state.now() ? hinted : 0;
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
    int[] demand = state.job(booking.slot).leastDemand();
    int duration = state.estimate(booking.slot);
    Hint hint = hintFor(demand, duration);
    int first = hint.segment;
    long longestGap = hint.longestGap;
    for (int segment = first; segment + 1 < segments() && from(first) <= latestStart; segment++) {
      if (!fits(segment, demand, 0)) {
        longestGap = Math.max(longestGap, from(segment) - from(first));
        first = segment + 1;
      } else if (from(segment + 1) >= from(first) + duration) {
        break;
      }
    }
    hint.segment = first;
    hint.longestGap = longestGap;
    if (from(first) <= latestStart) {
      booking.start = from(first);
      reserveFrom(first, demand, booking.start + duration);
    }
  }

  /** The demand's own hint, which is first set from those of smaller ones if it does not apply. */
  private Hint hintFor(int[] demand, int duration) {
    int place = (Arrays.hashCode(demand) * 0x9E3779B9) >>> (Integer.SIZE - HINT_BITS);
    Hint own = hints[place];
    if ((hinted & (1L << place)) != 0
        && own.longestGap < duration
        && Arrays.equals(own.demand, demand)) {
      return own;
    }
    int segment = 0;
    long longestGap = 0;
    for (long left = hinted; left != 0; left &= left - 1) {
      Hint other = hints[Long.numberOfTrailingZeros(left)];
      if (other.segment > segment
          && other.longestGap < duration
          && QueueGroup.fitsIn(other.demand, demand)) {
        segment = other.segment;
        longestGap = other.longestGap;
      }
    }
    hinted |= 1L << place;
    System.arraycopy(demand, 0, own.demand, 0, demand.length);
    own.segment = segment;
    own.longestGap = longestGap;
    return own;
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
