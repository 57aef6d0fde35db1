package slotwise.agent.rules.hpc;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.random.RandomGenerator;
import slotwise.agent.Policy;
import slotwise.env.Environment;
import slotwise.env.cluster.ClusterState;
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

  private static final Comparator<Booking> BY_START = Comparator.comparingLong(one -> one.start);

  // A teacher serves several simulators in turn.
  private final IdentityHashMap<LogState, Promises> byCluster = new IdentityHashMap<>();

  @Override
  public int choose(ClusterState cluster, RandomGenerator random) {
    return byCluster.computeIfAbsent((LogState) cluster, Promises::new).nextAction();
  }

  /** What the latest choice left promised to the waiting jobs. */
  List<Booking> promises(LogState state) {
    return byCluster.computeIfAbsent(state, Promises::new).bookings;
  }

  private static final class Promises implements JobListener {
    private final LogState state;
    private final JobHistory.Cursor events;
    private final Plan plan;
    private final List<Booking> bookings = new ArrayList<>();
    private int submitted;
    private int considered;
    private int chosen = LogState.NONE;
    private boolean isStale = true;

    Promises(LogState state) {
      this.state = state;
      events = state.history().new Cursor(this);
      plan = new Plan(state);
    }

    int nextAction() {
      events.catchUp(state.now());
      if (isStale || !plan.carryOn()) {
        bookAgain();
      }
      for (; considered < submitted && bookings.size() < DEPTH; considered++) {
        if (state.history().slot(considered) != LogState.NONE) {
          var booking = new Booking(considered, state.history().slot(considered));
          plan.book(booking);
          bookings.add(booking);
        }
      }
      for (Booking booking : bookings) {
        if (booking.start == state.now()) {
          chosen = booking.job;
          return state.action(booking.slot, 0);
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
      plan.begin();
      bookings.sort(BY_START);
      for (Booking booking : bookings) {
        plan.book(booking);
      }
      isStale = false;
    }

    @Override
    public void reset() {
      bookings.clear();
      submitted = 0;
      considered = 0;
      isStale = true;
    }

    @Override
    public void submitted(int job) {
      submitted++;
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
