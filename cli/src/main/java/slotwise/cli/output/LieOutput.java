package slotwise.cli.output;

import static slotwise.cli.output.TextTable.fixed;

import com.google.gson.JsonObject;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.Function;
import slotwise.eval.Comparison;
import slotwise.eval.LieEffect;
import slotwise.eval.MachineAccount;

/** Prints what a machine's lie does under each policy. */
final class LieOutput {
  private LieOutput() {}

  static void addFields(LieEffect effect, JsonObject row) {
    row.addProperty("honestMeanSlowdown", effect.honest().meanSlowdown());
    addFields("honest", effect.honest().account(), row);
    addFields("liar", effect.lying().account(), row);
  }

  static Findings.Sheet sheet(List<Comparison.Result> results) {
    var table = new TextTable();
    table.add(
        "", "mean slowdown", "its share of jobs", "its profit unpaid", "its profit when paid");
    String both = "honest -> lying";
    table.add("policy", both, both, both, both);
    for (Comparison.Result result : results) {
      result
          .lie()
          .ifPresent(
              effect ->
                  table.add(
                      result.policy(),
                      change(effect, outcome -> fixed(outcome.meanSlowdown(), 3)),
                      change(effect, outcome -> fixed(100 * outcome.account().jobShare(), 1) + "%"),
                      change(
                          effect, outcome -> fixed(outcome.account().profitWithoutPayments(), 4)),
                      effect.lying().account().payment().isEmpty()
                          ? "-"
                          : change(
                              effect,
                              outcome ->
                                  fixed(outcome.account().profitWithPayments().orElseThrow(), 4))));
    }
    return new Findings.Sheet(
        "What the machine's lie changes. Profits are in ticks for each job of the workload.",
        2,
        table);
  }

  private static void addFields(String prefix, MachineAccount account, JsonObject row) {
    OptionalDouble paid = account.profitWithPayments();
    row.addProperty(prefix + "JobShare", account.jobShare());
    row.addProperty(prefix + "ProfitUnpaid", account.profitWithoutPayments());
    row.addProperty(
        prefix + "ProfitPaid", paid.isPresent() ? Double.valueOf(paid.getAsDouble()) : null);
  }

  private static String change(LieEffect effect, Function<LieEffect.Outcome, String> figure) {
    return figure.apply(effect.honest()) + " -> " + figure.apply(effect.lying());
  }
}
