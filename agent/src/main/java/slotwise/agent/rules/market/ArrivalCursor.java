package slotwise.agent.rules.market;

import slotwise.env.cluster.ClusterState;

/**
 * Visits the jobs in the slots once each, oldest first. A job that enters a slot later is always
 * younger.
 */
final class ArrivalCursor {
  static final int END = -1;

  private int lastRank = -1;

  void rewind() {
    lastRank = -1;
  }

  /** The slot of the oldest job not yet visited, or {@link #END}. */
  int next(ClusterState state) {
    int oldest = END;
    int lowestRank = Integer.MAX_VALUE;
    for (int i = 0; i < state.filledSlots(); i++) {
      int rank = state.rank(state.filledSlot(i));
      if (rank > lastRank && rank < lowestRank) {
        oldest = state.filledSlot(i);
        lowestRank = rank;
      }
    }
    lastRank = oldest == END ? lastRank : lowestRank;
    return oldest;
  }
}
