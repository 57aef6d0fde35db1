package slotwise.env.cluster;

/** Whether a waiting job has room in a segment of a machine's time, with and without a rival. */
final class Room {
  // Numbers, not an enum, so that the scorer's inner loop has no branch to mispredict.
  static final int BESIDE = 0;
  static final int ONLY_ALONE = 1;

  private Room() {}

  /** Counts the shortfalls: 2 if the job has no room even alone. */
  static int of(ClusterState state, Timeline timeline, int segment, int slot, int rivalSlot) {
    int alone = 0;
    int beside = 0;
    for (int r = 0; r < state.resources(); r++) {
      int left = timeline.free(segment, r) - state.demand(slot, r);
      alone |= left;
      beside |= left - state.demand(rivalSlot, r);
    }
    return (alone >>> 31) + (beside >>> 31);
  }
}
