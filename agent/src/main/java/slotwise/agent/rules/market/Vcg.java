package slotwise.agent.rules.market;

import java.util.function.Supplier;
import slotwise.agent.Policy;
import slotwise.agent.rules.market.game.KnapsackAuction;
import slotwise.env.InputException;
import slotwise.env.cluster.ClusterSpec;
import slotwise.env.cluster.ClusterState;
import slotwise.env.cluster.Machine;

/**
 * Starts the set of jobs that saves the most slowdown in this tick, and charges Clarke payments.
 */
public final class Vcg extends PoolRule implements Mechanism {
  private final KnapsackAuction auction = new KnapsackAuction(bundles);
  private final Ledger ledger;

  private Vcg(ClusterSpec cluster) {
    super(cluster, /* weighted= */ true);
    ledger = new Ledger(Ledger.Terms.JOBS_PAY, cluster.machines().size());
  }

  /**
   * Gives an instance for each thread.
   *
   * @throws InputException if the cluster is too large for an exact auction
   */
  public static Supplier<Policy<ClusterState>> policies(ClusterSpec cluster) {
    for (var capacity : cluster.machines().stream().map(Machine::capacity).distinct().toList()) {
      if (KnapsackAuction.mostStates(cluster.slots(), capacity) > KnapsackAuction.MAX_STATES) {
        throw new InputException(
            "vcg is exact up to %d states, and %d slots on a capacity of %s could need more. Lower cluster.slots (20 always work), count capacity in larger units, or take vcg out of eval.baselines."
                .formatted(KnapsackAuction.MAX_STATES, cluster.slots(), capacity));
      }
    }
    return () -> new Vcg(cluster);
  }

  @Override
  public Ledger ledger() {
    return ledger;
  }

  @Override
  void share(ClusterState state, int machine) {
    auction.solve();
    for (int bidder = 0; bidder < bundles.size(); bidder++) {
      if (auction.wins(bidder)) {
        start(state.action(slotOf[bidder], machine));
        ledger.add(machine, auction.payment(bidder));
      }
    }
  }
}
