package slotwise.agent.rules.market;

import slotwise.agent.rules.market.game.PaymentRule;
import slotwise.agent.rules.market.game.Scheme;
import slotwise.env.cluster.ClusterSpec;

/** Routes by {@link Scheme#OPTIM} on reported rates, and pays the machines for their shares. */
public final class PaidRouter extends Router implements Mechanism {
  private final Ledger.Terms terms;
  private final double[] paymentsPerJob;

  public PaidRouter(
      ClusterSpec cluster, double[] shares, PaymentRule rule, double[] paymentsPerJob) {
    super(cluster, shares);
    this.paymentsPerJob = paymentsPerJob;
    terms = rule == PaymentRule.VCG ? Ledger.Terms.PAID_FOR_TIME : Ledger.Terms.PAID_FOR_WORK;
  }

  @Override
  public Ledger ledger() {
    var ledger = new Ledger(terms, paymentsPerJob.length);
    for (int machine = 0; machine < paymentsPerJob.length; machine++) {
      ledger.add(machine, routed() * paymentsPerJob[machine]);
    }
    return ledger;
  }
}
