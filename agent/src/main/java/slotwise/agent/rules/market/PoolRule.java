package slotwise.agent.rules.market;

import slotwise.agent.rules.market.game.Bundles;
import slotwise.env.cluster.ClusterSpec;
import slotwise.env.cluster.ClusterState;

/**
 * Shares one machine's free capacity among the jobs that fit it on their own. Several machines take
 * turns.
 */
abstract class PoolRule extends RoundRule {
  final Bundles bundles;
  final int[] slotOf; // [bidder]
  private final boolean weighted;

  /** A job's value is 1 / its run time if weighted, and otherwise 1. */
  PoolRule(ClusterSpec cluster, boolean weighted) {
    super(cluster);
    this.weighted = weighted;
    bundles = new Bundles(cluster.slots(), cluster.resources().size());
    slotOf = new int[cluster.slots()];
  }

  /** Calls {@link #start} for the winners among the {@link #bundles}. */
  abstract void share(ClusterState state, int machine);

  @Override
  final void planRound(ClusterState state) {
    int machine = state.machines();
    for (int i = 0; i < state.filledSlots(); i++) {
      machine = Math.min(machine, state.firstFit(state.filledSlot(i)));
    }
    if (machine < state.machines()) {
      collectBids(state, machine);
      share(state, machine);
    }
  }

  private void collectBids(ClusterState state, int machine) {
    bundles.clear();
    for (int r = 0; r < state.resources(); r++) {
      bundles.setCapacity(r, state.timeline(machine).free(0, r));
    }
    for (int i = 0; i < state.filledSlots(); i++) {
      int slot = state.filledSlot(i);
      if (state.firstFit(slot) == machine) {
        int bidder = bundles.add(weighted ? 1.0 / state.runTicks(slot, machine) : 1);
        slotOf[bidder] = slot;
        for (int r = 0; r < state.resources(); r++) {
          bundles.setDemand(bidder, r, state.demand(slot, r));
        }
      }
    }
  }
}
