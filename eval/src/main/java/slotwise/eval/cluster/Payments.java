package slotwise.eval.cluster;

import java.util.List;
import java.util.Optional;
import slotwise.agent.rules.market.Ledger;

/**
 * What a mechanism settled, for each job of the workload.
 *
 * @param perJob what jobs paid or machines were paid, as the terms say
 */
public record Payments(Ledger.Terms terms, double perJob) {
  /** Empty for a policy that keeps no ledger. */
  static Optional<Payments> of(List<Ledger> ledgers, int jobs) {
    double total = ledgers.stream().mapToDouble(Ledger::total).sum();
    return ledgers.stream().findFirst().map(first -> new Payments(first.terms(), total / jobs));
  }
}
