package slotwise.cli.output;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import slotwise.agent.rules.market.game.Jain;
import slotwise.agent.rules.market.game.PaymentRule;
import slotwise.agent.rules.market.game.Split;

/** Prints a {@link Split}: figures for each machine in input order, then for the whole. */
public final class AllocationOutput {
  private static final int DECIMALS = 4;

  /** The key names one machine's figure, and with an s the list of all. */
  private record Column(String key, String label, IntToDoubleFunction ofMachine) {}

  private final Split split;
  private final List<Column> columns = new ArrayList<>();

  public AllocationOutput(Split split) {
    this.split = split;
    columns.add(new Column("rate", "rate", split::rate));
    columns.add(new Column("load", "load", split::load));
    columns.add(new Column("responseTime", "response time", split::responseTime));
  }

  public void addPayments(PaymentRule rule, double[] payments) {
    columns.add(new Column("cost", "cost", machine -> rule.cost(split, machine)));
    columns.add(new Column("payment", "payment", machine -> payments[machine]));
    columns.add(
        new Column("profit", "profit", machine -> payments[machine] - rule.cost(split, machine)));
  }

  public void print(Format format, PrintWriter out) {
    format.print(out, this::printTable, this::toJson, this::toRows);
  }

  private double fairness() {
    return Jain.index(split.usedResponseTimes());
  }

  private JsonObject toJson() {
    var json = new JsonObject();
    for (Column column : columns) {
      var values = new JsonArray();
      IntStream.range(0, split.machines()).mapToDouble(column.ofMachine()).forEach(values::add);
      json.add(column.key() + "s", values);
    }
    json.addProperty("meanResponseTime", split.meanResponseTime());
    json.addProperty("fairness", fairness());
    return json;
  }

  private JsonArray toRows() {
    var rows = new JsonArray();
    for (int machine = 0; machine < split.machines(); machine++) {
      var row = new JsonObject();
      row.addProperty("machine", machine);
      for (Column column : columns) {
        row.addProperty(column.key(), column.ofMachine().applyAsDouble(machine));
      }
      rows.add(row);
    }
    return rows;
  }

  private void printTable(PrintWriter out) {
    var table = new TextTable();
    table.add(cells("machine", Column::label));
    IntStream.range(0, split.machines())
        .forEach(
            machine ->
                table.add(
                    cells(
                        Integer.toString(machine),
                        column ->
                            TextTable.fixed(column.ofMachine().applyAsDouble(machine), DECIMALS))));
    table.print(out);
    out.println();
    out.println(
        "Mean response time "
            + TextTable.fixed(split.meanResponseTime(), DECIMALS)
            + ". Jain's index over the machines in use "
            + TextTable.fixed(fairness(), DECIMALS)
            + ".");
  }

  private String[] cells(String first, Function<Column, String> cell) {
    return Stream.concat(Stream.of(first), columns.stream().map(cell)).toArray(String[]::new);
  }
}
