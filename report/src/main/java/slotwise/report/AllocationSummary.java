package slotwise.report;

import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import slotwise.agent.rules.market.game.Jain;
import slotwise.agent.rules.market.game.PaymentRule;
import slotwise.agent.rules.market.game.Split;
import slotwise.experiment.result.Columns;
import slotwise.experiment.result.Fields;
import slotwise.experiment.result.Numbers;
import slotwise.experiment.result.Summary;
import slotwise.experiment.result.Summary.Paragraph;

/** Describes a {@link Split}: figures for each machine in input order, then for the whole. */
public final class AllocationSummary {
  private static final int DECIMALS = 4;

  private final Split split;
  private final Columns<Integer> columns;
  private final Fields data = new Fields();

  public AllocationSummary(Split split) {
    this.split = split;
    columns = new Columns<>(IntStream.range(0, split.machines()).boxed().toList());
    columns.add("machine", machine -> machine).shown("", "machine");
    add("rate", "rate", split::rate);
    add("load", "load", split::load);
    add("responseTime", "response time", split::responseTime);
  }

  public void addPayments(PaymentRule rule, double[] payments) {
    add("cost", "cost", machine -> rule.cost(split, machine));
    add("payment", "payment", machine -> payments[machine]);
    add("profit", "profit", machine -> payments[machine] - rule.cost(split, machine));
  }

  public Summary summary() {
    double fairness = Jain.index(split.usedResponseTimes());
    String whole =
        "Mean response time %s. Jain's index over the machines in use %s."
            .formatted(
                Numbers.fixed(split.meanResponseTime(), DECIMALS),
                Numbers.fixed(fairness, DECIMALS));
    return new Summary(
        List.of(Paragraph.of(columns.table("")), Paragraph.of(List.of(whole))),
        data.with("meanResponseTime", split.meanResponseTime()).with("fairness", fairness),
        columns.rows());
  }

  /** The key names one machine's figure, and with an s the list of all. */
  private void add(String key, String label, IntToDoubleFunction figure) {
    columns.add(key, figure::applyAsDouble).shown("", label, DECIMALS);
    data.put(key + "s", IntStream.range(0, split.machines()).mapToDouble(figure).boxed().toList());
  }
}
