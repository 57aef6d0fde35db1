package slotwise.agent.rules;

import slotwise.env.cluster.ClusterState;

/**
 * Keeps long jobs back until arrivals pause or they crowd the slots, and otherwise starts the
 * smallest duration squared times total demand.
 */
public final class Hold extends IndexRule {
  private final int longerThan;
  private final int quietTicks;
  private final int crowd;

  /** Jobs longer than {@code longerThan} wait for that many quiet ticks, or for a crowd of them. */
  public Hold(int longerThan, int quietTicks, int crowd) {
    this.longerThan = longerThan;
    this.quietTicks = quietTicks;
    this.crowd = crowd;
  }

  @Override
  boolean onlyFallsWithinATick() {
    return true;
  }

  @Override
  int longestToStart(ClusterState state) {
    return holdsLongJobs(state) ? longerThan : Integer.MAX_VALUE;
  }

  @Override
  protected double priority(ClusterState state, int slot, int machine) {

    double demand = 0;
    for (int r = 0; r < state.resources(); r++) {
      demand += state.demand(slot, r);
    }
    double ticks = state.runTicks(slot, machine);
    return -ticks * ticks * demand;
  }

  private boolean holdsLongJobs(ClusterState state) {
    if (state.ticksSinceArrival() >= quietTicks || !state.mayMoveOn()) {
      return false;
    }
    int longJobs = 0;
    for (int i = 0; i < state.filledSlots(); i++) {
      longJobs += state.duration(state.filledSlot(i)) > longerThan ? 1 : 0;
    }
    return longJobs < crowd;
  }
}
