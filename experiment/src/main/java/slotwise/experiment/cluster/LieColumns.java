package slotwise.experiment.cluster;

import java.util.Optional;
import java.util.function.Function;
import slotwise.eval.Comparison;
import slotwise.eval.PolicyResult;
import slotwise.eval.cluster.ClusterMetrics;
import slotwise.eval.cluster.LieEffect;
import slotwise.eval.cluster.MachineAccount;
import slotwise.experiment.result.Columns;
import slotwise.experiment.result.Comparisons;
import slotwise.experiment.result.Numbers;
import slotwise.experiment.result.Table;

/** What a machine's lie does under each policy. */
final class LieColumns {
  private LieColumns() {}

  /** Adds the figures to the data, and returns a table of their own. */
  static Table addTo(
      Columns<PolicyResult<ClusterMetrics>> data, Comparison<ClusterMetrics> comparison) {
    Columns<LieEffect> effects = data.of(result -> result.metrics().lie().orElseThrow());
    effects.add("honestMeanSlowdown", effect -> effect.honest().meanSlowdown());
    addAccount("honest", effects.of(effect -> effect.honest().account()));
    addAccount("liar", effects.of(effect -> effect.lying().account()));

    var table = Comparisons.newColumns(comparison);
    Columns<LieEffect> changes = table.of(result -> result.metrics().lie().orElseThrow());
    show(
        changes, "mean slowdown", outcome -> Optional.of(Numbers.fixed(outcome.meanSlowdown(), 3)));
    show(
        changes,
        "its share of jobs",
        outcome -> Optional.of(Numbers.percent(outcome.account().jobShare(), 1)));
    show(
        changes,
        "its profit unpaid",
        outcome -> Optional.of(Numbers.fixed(outcome.account().profitWithoutPayments(), 4)));
    show(
        changes,
        "its profit when paid",
        outcome -> outcome.account().profitWithPayments().map(profit -> Numbers.fixed(profit, 4)));
    return table.table(
        "What the machine's lie changes. Profits are in ticks for each job of the workload.",
        Comparisons.BEST_FIRST);
  }

  private static void addAccount(String prefix, Columns<MachineAccount> accounts) {
    accounts.add(prefix + "JobShare", MachineAccount::jobShare);
    accounts.add(prefix + "ProfitUnpaid", MachineAccount::profitWithoutPayments);
    accounts.add(prefix + "ProfitPaid", MachineAccount::profitWithPayments);
  }

  private static void show(
      Columns<LieEffect> columns,
      String heading,
      Function<LieEffect.Outcome, Optional<String>> figure) {
    columns
        .add(
            effect ->
                figure
                    .apply(effect.lying())
                    .map(lying -> figure.apply(effect.honest()).orElseThrow() + " -> " + lying))
        .shown(heading, "honest -> lying");
  }
}
