package slotwise.env.cluster;

/** A scratch copy of a log replay's timeline, on which a rule books jobs ahead. */
public final class Plan {
  private final Timeline timeline;
  private final int[] overrunning;

  public Plan(ClusterSpec cluster) {
    timeline = new Timeline(cluster.machines().get(0));
    overrunning = new int[cluster.resources().size()];
  }

  /** Starts from what runs now. A job that has passed its estimate is given one more second. */
  public void begin(ClusterState state) {
    timeline.copy(state.timeline(0));
    for (int r = 0; r < overrunning.length; r++) {
      overrunning[r] = timeline.free(0, r) - state.freeNow(0, r);
    }
    timeline.reserve(overrunning, 0, state.now(), state.now() + 1);
  }

  /** Whether the job can run from now for its estimate beside all that is booked. */
  public boolean hasRoomNow(ClusterState state, int slot) {
    return timeline.earliestStart(demand(state, slot), 0, state.duration(slot), state.now())
        == state.now();
  }

  /** Books the job as early as it fits. */
  public void book(ClusterState state, int slot) {
    int[] demand = demand(state, slot);
    long start = timeline.earliestStart(demand, 0, state.duration(slot), Timeline.NEVER - 1);
    timeline.reserve(demand, 0, start, start + state.duration(slot));
  }

  private static int[] demand(ClusterState state, int slot) {
    return state.log().waiting().job(slot).leastDemand;
  }
}
