package slotwise.agent.rules.hpc;

import org.jspecify.annotations.Nullable;
import slotwise.env.cluster.Timeline;
import slotwise.env.hpc.HpcCluster;
import slotwise.env.hpc.LogState;
import slotwise.env.hpc.QueueGroup;

/** A scratch copy of a log replay's timeline, on which a rule books jobs ahead. */
final class Plan extends Timeline {
  /** How many of the latest bookings may tell a search where to begin. */
  private static final int HINTS = 64;

  private final int[] overrunning;

  private @Nullable LogState planned;
  private long expectedChanges;
  private int lastStarted;

  private final QueueGroup[] hintJob = new QueueGroup[HINTS];
  private final int[] hintDuration = new int[HINTS];
  private final long[] hintStart = new long[HINTS];
  private int bookings;

  Plan(HpcCluster cluster) {
    super(cluster.machines().get(0));
    overrunning = new int[cluster.resources().size()];
  }

  /** Starts from what runs now. A job that has passed its estimate is given one more second. */
  void begin(LogState state) {
    copy(state.timeline(0));
    measureOverruns(state);
    reserve(overrunning, 0, state.now(), state.now() + 1);
    planned = state;
    expectedChanges = state.changes();
    lastStarted = LogState.NONE;
    bookings = 0;
  }

  /**
   * Carries the plan on to the present, if planning anew would give the same: no job has finished,
   * none has started but by {@link #start}, and time has not passed over an estimate.
   */
  @SuppressWarnings("ReferenceEquality") // A teacher serves several simulators in turn.
  boolean resume(LogState state) {
    boolean holds =
        planned == state
            && expectedChanges == state.changes()
            && (lastStarted == LogState.NONE || !state.isFilled(lastStarted))
            && (from(0) == state.now() || !measureOverruns(state));
    if (holds) {
      advanceTo(state.now());
      lastStarted = LogState.NONE;
    }
    return holds;
  }

  /** Whether the job can run from now for its estimate beside all that is booked. */
  boolean hasRoomNow(LogState state, int slot) {
    return earliestStart(state.job(slot).leastDemand(), 0, state.estimate(slot), state.now())
        == state.now();
  }

  /** Books a job that has room now, and is about to start. */
  void start(LogState state, int slot) {
    reserve(state.job(slot).leastDemand(), 0, state.now(), state.now() + state.estimate(slot));
    expectedChanges++;
    lastStarted = slot;
  }

  /** Books the job as early as it fits. */
  void book(LogState state, int slot) {
    QueueGroup job = state.job(slot);
    int[] demand = job.leastDemand();
    int duration = state.estimate(slot);
    int first = segmentAt(notBefore(state.now(), demand, duration));
    long start = earliestStart(first, demand, 0, duration, Timeline.NEVER - 1);
    reserve(demand, 0, start, start + duration);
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
  private boolean measureOverruns(LogState state) {
    boolean any = false;
    for (int r = 0; r < overrunning.length; r++) {
      overrunning[r] = state.timeline(0).free(0, r) - state.freeNow(0, r);
      any |= overrunning[r] > 0;
    }
    return any;
  }
}
