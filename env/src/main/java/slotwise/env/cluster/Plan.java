package slotwise.env.cluster;

import org.jspecify.annotations.Nullable;

/** A scratch copy of a log replay's timeline, on which a rule books jobs ahead. */
public final class Plan {
  /** How many of the latest bookings may tell a search where to begin. */
  private static final int HINTS = 64;

  private final Timeline timeline;
  private final int[] overrunning;

  private @Nullable ClusterState planned;
  private long expectedChanges;
  private int lastStarted;

  private final int[][] hintDemand = new int[HINTS][];
  private final int[] hintDuration = new int[HINTS];
  private final long[] hintStart = new long[HINTS];
  private int bookings;

  public Plan(ClusterSpec cluster) {
    timeline = new Timeline(cluster.machines().get(0));
    overrunning = new int[cluster.resources().size()];
  }

  /** Starts from what runs now. A job that has passed its estimate is given one more second. */
  public void begin(ClusterState state) {
    timeline.copy(state.timeline(0));
    measureOverruns(state);
    timeline.reserve(overrunning, 0, state.now(), state.now() + 1);
    planned = state;
    expectedChanges = state.log().changes();
    lastStarted = QueueSearch.NONE;
    bookings = 0;
  }

  /**
   * Carries the plan on to the present, if planning anew would give the same: no job has finished,
   * none has started but by {@link #start}, and time has not passed over an estimate.
   */
  @SuppressWarnings("ReferenceEquality") // A teacher serves several simulators in turn.
  public boolean resume(ClusterState state) {
    boolean holds =
        planned == state
            && expectedChanges == state.log().changes()
            && (lastStarted == QueueSearch.NONE || !state.isFilled(lastStarted))
            && (timeline.from(0) == state.now() || !measureOverruns(state));
    if (holds) {
      timeline.advanceTo(state.now());
      lastStarted = QueueSearch.NONE;
    }
    return holds;
  }

  /** Whether the job can run from now for its estimate beside all that is booked. */
  public boolean hasRoomNow(ClusterState state, int slot) {
    return timeline.earliestStart(demand(state, slot), 0, state.duration(slot), state.now())
        == state.now();
  }

  /** Books a job that has room now, and is about to start. */
  public void start(ClusterState state, int slot) {
    timeline.reserve(demand(state, slot), 0, state.now(), state.now() + state.duration(slot));
    expectedChanges++;
    lastStarted = slot;
  }

  /** Books the job as early as it fits. */
  public void book(ClusterState state, int slot) {
    int[] demand = demand(state, slot);
    int duration = state.duration(slot);
    int first = timeline.segmentAt(notBefore(state.now(), demand, duration));
    long start = timeline.earliestStart(first, demand, 0, duration, Timeline.NEVER - 1);
    timeline.reserve(demand, 0, start, start + duration);
    int hint = bookings++ % HINTS;
    hintDemand[hint] = demand;
    hintDuration[hint] = duration;
    hintStart[hint] = start;
  }

  /** A job cannot start before one that is no larger and no longer, and was booked before it. */
  private long notBefore(long now, int[] demand, int duration) {
    long bound = now;
    for (int hint = 0; hint < Math.min(bookings, HINTS); hint++) {
      if (hintStart[hint] > bound
          && hintDuration[hint] <= duration
          && QueueGroup.fitsIn(hintDemand[hint], demand)) {
        bound = hintStart[hint];
      }
    }
    return bound;
  }

  /** Says whether any job has passed its estimate. */
  private boolean measureOverruns(ClusterState state) {
    boolean any = false;
    for (int r = 0; r < overrunning.length; r++) {
      overrunning[r] = state.timeline(0).free(0, r) - state.freeNow(0, r);
      any |= overrunning[r] > 0;
    }
    return any;
  }

  private static int[] demand(ClusterState state, int slot) {
    return state.log().waiting().job(slot).leastDemand;
  }
}
