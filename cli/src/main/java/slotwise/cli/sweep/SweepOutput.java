package slotwise.cli.sweep;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import slotwise.cli.output.Format;
import slotwise.cli.output.TextTable;
import slotwise.cli.report.Value;
import slotwise.experiment.config.Key;

/** Prints a sweep's results. */
public final class SweepOutput {
  private SweepOutput() {}

  public static void print(SweepResults results, Format format, PrintWriter out) {
    format.print(
        out,
        text -> printTable(results, text),
        () -> results.toJson(SweepVerdict.of(results), rows(results)),
        () -> rows(results));
  }

  private static void printTable(SweepResults results, PrintWriter out) {
    var table = new TextTable();
    summary(results).forEach(row -> table.add(row.toArray(String[]::new)));
    table.print(out);
    out.println();
    SweepVerdict.of(results).forEach(out::println);
  }

  /** A header, and a row for each cell. */
  static List<List<String>> summary(SweepResults results) {
    List<List<String>> rows = new ArrayList<>();
    rows.add(
        List.of(
            String.join(", ", results.cells().get(0).cell().labels().keySet()),
            "seeds",
            "learned " + results.figure(),
            "best rule",
            "its " + results.figure(),
            "learned / rule",
            "outcome"));
    for (CellResult cell : results.cells()) {
      rows.add(
          List.of(
              cell.cell().values(),
              Integer.toString(cell.runs().size()),
              cell.learned().text(),
              cell.bestRule().orElse(""),
              cell.bestRuleScore().text(),
              cell.share().text(),
              cell.isEmpty() ? "failed" : outcome(cell).orElse("")));
    }
    return rows;
  }

  /** Adds the mean under the key, and its interval's ends under keys in Low and High. */
  public static void addValue(String key, Value value, boolean hasEnds, JsonObject row) {
    boolean bounded = hasEnds && !value.isMissing();
    row.addProperty(key, value.isMissing() ? null : value.mean());
    row.addProperty(key + "Low", bounded ? value.low() : null);
    row.addProperty(key + "High", bounded ? value.high() : null);
  }

  /** A row for each cell and policy, all with the same keys. */
  private static JsonArray rows(SweepResults results) {
    Set<String> figures = new LinkedHashSet<>();
    for (CellResult cell : results.finished()) {
      policies(cell).forEach(policy -> figures.addAll(cell.figureNames(policy)));
    }
    var rows = new JsonArray();
    for (CellResult cell : results.finished()) {
      policies(cell).forEach(policy -> rows.add(row(cell, policy, figures)));
    }
    return rows;
  }

  private static JsonObject row(CellResult cell, String policy, Set<String> figures) {
    boolean learned = policy.equals(RunResult.LEARNED);
    int seeds = cell.runs().size();
    var row = new JsonObject();
    cell.cell().labels().forEach(row::addProperty);
    row.addProperty("policy", policy);
    row.addProperty("learned", learned);
    row.addProperty("seeds", seeds);
    row.addProperty("outcome", learned ? outcome(cell).orElse(null) : null);
    addValue("score", cell.score(policy), seeds > 1, row);
    figures.forEach(name -> addValue(name, cell.figure(policy, name), seeds > 1, row));
    return row;
  }

  private static Optional<String> outcome(CellResult cell) {
    return cell.bestRule().map(rule -> Key.nameOf(cell.outcome()));
  }

  private static Stream<String> policies(CellResult cell) {
    return Stream.concat(Stream.of(RunResult.LEARNED), cell.rules().stream());
  }
}
