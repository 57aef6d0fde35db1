package slotwise.env.cluster;

/** Whether a waiting job has room in a segment of a machine's time, with and without a rival. */
enum Room {
  NONE,
  ONLY_ALONE,
  BESIDE;

  static Room of(ClusterState state, Timeline timeline, int segment, int slot, int rivalSlot) {
    int alone = 0;
    int beside = 0;
    for (int r = 0; r < state.resources(); r++) {
      int left = timeline.free(segment, r) - state.demand(slot, r);
      alone |= left;
      beside |= left - state.demand(rivalSlot, r);
    }
    return beside >= 0 ? BESIDE : alone >= 0 ? ONLY_ALONE : NONE;
  }
}
