package slotwise.agent.rules.market;

import slotwise.agent.rules.market.game.NashPrices;
import slotwise.env.cluster.ClusterSpec;
import slotwise.env.cluster.ClusterState;

/**
 * Prices the free capacity as Nash bargaining would, then starts jobs that fit by falling share.
 */
public final class NashBargaining extends PoolRule {
  private final NashPrices prices = new NashPrices(bundles);
  private final double[] claim;
  private final int[] left;

  /** A job's bargaining power is 1 / its run time if weighted, and otherwise 1. */
  public NashBargaining(ClusterSpec cluster, boolean weighted) {
    super(cluster, weighted);
    claim = new double[cluster.slots()];
    left = new int[cluster.resources().size()];
  }

  @Override
  void share(ClusterState state, int machine) {
    prices.solve();
    for (int bidder = 0; bidder < bundles.size(); bidder++) {
      claim[bidder] = (float) prices.claim(bidder); // Rounded, so that equal claims tie.
    }
    for (int r = 0; r < left.length; r++) {
      left[r] = state.timeline(machine).free(0, r);
    }
    for (int next = strongestThatFits(state); next >= 0; next = strongestThatFits(state)) {
      start(state.action(slotOf[next], machine));
      claim[next] = 0;
      for (int r = 0; r < left.length; r++) {
        left[r] -= state.demand(slotOf[next], r);
      }
    }
  }

  private int strongestThatFits(ClusterState state) {
    int strongest = -1;
    double highest = 0;
    for (int bidder = 0; bidder < bundles.size(); bidder++) {
      int shortfall = 0;
      for (int r = 0; r < left.length; r++) {
        shortfall |= left[r] - state.demand(slotOf[bidder], r);
      }
      if (shortfall >= 0 && claim[bidder] > highest) {
        highest = claim[bidder];
        strongest = bidder;
      }
    }
    return strongest;
  }
}
