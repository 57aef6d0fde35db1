package slotwise.agent.rules.market;

import java.util.random.RandomGenerator;
import slotwise.agent.rules.market.game.SecondPriceAuction;
import slotwise.env.Environment;
import slotwise.env.cluster.ClusterSpec;
import slotwise.env.cluster.ClusterState;
import slotwise.env.cluster.Timeline;

/**
 * Sells jobs oldest first. Each machine bids the job's completion time given its commitments; the
 * lowest wins and is paid the second lowest. The end of the horizon is the reserve price, and a job
 * that draws no bid is offered again next tick.
 */
public final class SecondPrice implements Mechanism {
  // Holds minus the bids, since the lowest wins.
  private final SecondPriceAuction sale = new SecondPriceAuction();
  private final ArrivalCursor unoffered = new ArrivalCursor();
  private final Ledger ledger;

  public SecondPrice(ClusterSpec cluster) {
    ledger = new Ledger(Ledger.Terms.PAID_FOR_TIME, cluster.machines().size());
  }

  @Override
  public Ledger ledger() {
    return ledger;
  }

  @Override
  public int choose(ClusterState state, RandomGenerator random) {
    for (int slot = unoffered.next(state);
        slot != ArrivalCursor.END;
        slot = unoffered.next(state)) {
      collectBids(state, slot);
      if (sale.winner() != SecondPriceAuction.NOBODY) {
        ledger.add(sale.winner(), state.now() - state.arrival(slot) - sale.price());
        return state.action(slot, sale.winner());
      }
    }
    unoffered.rewind();
    return Environment.MOVE_ON;
  }

  private void collectBids(ClusterState state, int slot) {
    sale.open(-state.spec().horizon());
    for (int machine = 0; machine < state.machines(); machine++) {
      int ticks = state.runTicks(slot, machine);
      int delayThatMatters = (int) -sale.price() - 1 - ticks;
      long start =
          delayThatMatters < 0
              ? Timeline.NEVER
              : state.earliestStart(slot, machine, delayThatMatters);
      if (start != Timeline.NEVER) {
        sale.bid(machine, (double) (state.now() - start - ticks));
      }
    }
  }
}
