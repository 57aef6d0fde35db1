package slotwise.env.cluster;

/** When a network may place a job that can only start later. Placing it frees its slot at once. */
public enum Reservations {
  ALWAYS,
  WHEN_SLOTS_FULL,
  NEVER;

  /** The longest delay that a start may have in this state. */
  public int maxDelay(ClusterState state) {
    boolean allowed =
        this == ALWAYS || (this == WHEN_SLOTS_FULL && state.filledSlots() == state.slots());
    return allowed ? Integer.MAX_VALUE : 0;
  }
}
