package slotwise.agent.rules.market;

import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import slotwise.agent.rules.market.game.SecondPriceAuction;
import slotwise.env.Environment;
import slotwise.env.cluster.ClusterSpec;
import slotwise.env.cluster.ClusterState;

/**
 * Sells each start by second-price auction. A job bids 1 / (duration x dominant share), so this is
 * smallest area first.
 */
public final class Auction implements Mechanism {
  private final SecondPriceAuction sale = new SecondPriceAuction();
  private final DominantShares shares;
  private final double leastShare; // Keeps the bid of a job that needs nothing finite.
  private final long[] demand;
  private final Ledger ledger;

  public Auction(ClusterSpec cluster) {
    shares = new DominantShares(cluster);
    demand = new long[cluster.resources().size()];
    leastShare =
        1.0
            / IntStream.range(0, demand.length)
                .mapToLong(cluster::totalCapacity)
                .max()
                .orElseThrow();
    ledger = new Ledger(Ledger.Terms.JOBS_PAY, cluster.machines().size());
  }

  @Override
  public Ledger ledger() {
    return ledger;
  }

  @Override
  public int choose(ClusterState state, RandomGenerator random) {
    sale.open(0);
    for (int i = 0; i < state.filledSlots(); i++) {
      int slot = state.filledSlot(i);
      if (state.fitsSomewhere(slot)) {
        sale.bid(slot, bid(state, slot));
      }
    }
    if (sale.winner() == SecondPriceAuction.NOBODY) {
      return Environment.MOVE_ON;
    }
    int machine = state.firstFit(sale.winner());
    ledger.add(machine, sale.price());
    return state.action(sale.winner(), machine);
  }

  private float bid(ClusterState state, int slot) {
    for (int r = 0; r < demand.length; r++) {
      demand[r] = state.demand(slot, r);
    }
    // Rounded, so that equal areas tie.
    return (float) (1 / (state.duration(slot) * Math.max(leastShare, shares.of(demand, 0))));
  }
}
