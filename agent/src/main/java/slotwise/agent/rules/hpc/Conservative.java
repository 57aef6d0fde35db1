package slotwise.agent.rules.hpc;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.random.RandomGenerator;
import slotwise.agent.Policy;
import slotwise.agent.hpc.Overruns;
import slotwise.agent.hpc.PerCluster;
import slotwise.env.Environment;
import slotwise.env.cluster.ClusterState;
import slotwise.env.cluster.Timeline;
import slotwise.env.hpc.JobHistory;
import slotwise.env.hpc.JobListener;
import slotwise.env.hpc.LogState;

/**
 * Conservative backfilling: each job is promised a start when it arrives, and no other job may put
 * that back. When a job ends early, the promises move forward in the order in which they fall due.
 * Only a job that outruns its estimate can break one.
 */
final class Conservative implements Policy<ClusterState> {
  /** Only so many of the oldest jobs hold a promise, which bounds the work at an event. */
  static final int DEPTH = 1_000;

  private static final long ANY_TIME = Timeline.NEVER - 1;
  private static final Comparator<Booking> BY_START = Comparator.comparingLong(one -> one.start);

  private final PerCluster<Promises> promises = new PerCluster<>(Promises::new);

  @Override
  public int choose(ClusterState cluster, RandomGenerator random) {
    return promises.of((LogState) cluster).nextAction();
  }

  /** What the latest choice left promised to the waiting jobs. */
  List<Booking> promises(LogState state) {
    return promises.of(state).bookings;
  }

  private static final class Promises implements JobListener {
    private final LogState state;
    private final JobHistory.Cursor events;
    private final Overruns overruns;
    private final Plan plan;
    private final List<Booking> bookings = new ArrayList<>();

    private int considered;
    private int chosen = LogState.NONE;
    private boolean isStale = true;

    Promises(LogState state) {
      this.state = state;
      events = state.history().new Cursor(this);
      overruns = new Overruns(state);
      plan = Plan.of(state);
    }

    int nextAction() {
      events.catchUp(state.now());
      if (bookings.isEmpty() && (state.filledSlots() == 0 || state.fitsNow(state.oldest(), 0))) {
        isStale = true; // With no promise to keep, it takes no plan.
        return state.filledSlots() == 0 ? Environment.MOVE_ON : state.action(state.oldest(), 0);
      }
      boolean owesPromise = considered < state.history().jobs() && bookings.size() < DEPTH;
      if (!owesPromise && !state.mayFitAny()) {
        return Environment.MOVE_ON; // The promises can move forward when it matters.
      }
      if (overruns.correct() || isStale || !plan.carryOn()) {
        bookAgain();
      }
      for (; considered < state.history().jobs() && bookings.size() < DEPTH; considered++) {
        if (state.history().slot(considered) != LogState.NONE) {
          var booking = new Booking(considered, state.history().slot(considered));
          plan.book(booking, ANY_TIME);
          bookings.add(booking);
        }
      }
      for (Booking booking : bookings) {
        if (booking.start == state.now()) {
          chosen = booking.job;
          return booking.action(state);
        }
        // Whoever runs the jobs did not follow an earlier choice.
        if (booking.start < state.now()) {
          isStale = true;
          return nextAction();
        }
      }
      return Environment.MOVE_ON;
    }

    /**
     * A job's old place stays free for it, since those before it in this order only move earlier.
     */
    private void bookAgain() {
      do {
        plan.begin();
        bookings.sort(BY_START);
        for (Booking booking : bookings) {
          plan.book(booking, ANY_TIME);
        }
      } while (state.nodes() != null && moveSomeToNow());
      isStale = false;
    }

    private boolean moveSomeToNow() {
      boolean moved = false;
      for (Booking booking : bookings) {
        moved |=
            booking.start > state.now()
                && state.fitsNow(booking.slot, 0)
                && plan.moveToNow(booking);
      }
      return moved;
    }

    @Override
    public void reset() {
      bookings.clear();

      considered = 0;
      isStale = true;
    }

    @Override
    public void started(int job) {
      bookings.removeIf(booking -> booking.job == job);
      isStale |= job != chosen;
    }

    @Override
    public void finished(int job) {
      isStale = true;
    }
  }
}
