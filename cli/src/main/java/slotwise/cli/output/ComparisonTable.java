package slotwise.cli.output;

import static slotwise.cli.output.TextTable.fixed;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import slotwise.eval.Comparison;
import slotwise.eval.Comparison.Result;
import slotwise.eval.Metrics;
import slotwise.eval.optimum.OptimumBound;

/** The table of a {@link Comparison}, without the columns that would say nothing. */
final class ComparisonTable {
  private record Column(String above, String label, Function<Result, String> cell) {}

  private ComparisonTable() {}

  static TextTable of(Comparison comparison, List<Result> ranked, Optional<OptimumBound> limit) {
    List<Column> columns = new ArrayList<>();
    columns.add(new Column("", "policy", Result::policy));
    columns.add(metric("slowdown", "mean", Metrics::meanSlowdown, 3));
    columns.add(metric("", "p95", Metrics::p95Slowdown, 1));
    columns.add(metric("", "p99", Metrics::p99Slowdown, 1));
    columns.add(metric("completion", "mean", Metrics::meanCompletionTime, 2));
    columns.add(metric("longest", "wait", metrics -> (double) metrics.maxWait(), 0));
    columns.add(
        new Column(
            "", "utilisation", result -> fixed(100 * result.metrics().utilisation(), 1) + "%"));
    addFairness("tenants", Metrics::tenantFairness, ranked, columns);
    addFairness("machines", Metrics::machineFairness, ranked, columns);
    if (ranked.stream().anyMatch(result -> result.payments().isPresent())) {
      columns.add(
          new Column(
              "payment",
              "per job",
              result -> result.payments().map(paid -> fixed(paid.perJob(), 3)).orElse("-")));
    }
    limit.ifPresent(
        found ->
            columns.add(
                new Column(
                    found.isOptimum() ? "left" : "at most left",
                    "to gain",
                    result ->
                        LimitOutput.leftToGain(
                            found, result.metrics().mean(comparison.objective())))));
    comparison
        .ranking()
        .bestBaseline()
        .ifPresent(
            best ->
                columns.add(
                    new Column(
                        comparison.objective().inWords() + " minus " + best.policy() + "'s",
                        "(95% interval)",
                        result ->
                            RankingOutput.versusBest(comparison.ranking(), result.policy(), 1))));

    var table = new TextTable();
    Consumer<Function<Column, String>> addRow =
        cell -> table.add(columns.stream().map(cell).toArray(String[]::new));
    addRow.accept(Column::above);
    addRow.accept(Column::label);
    ranked.forEach(result -> addRow.accept(column -> column.cell().apply(result)));
    return table;
  }

  private static Column metric(
      String above, String label, ToDoubleFunction<Metrics> figure, int decimals) {
    return new Column(
        above, label, result -> fixed(figure.applyAsDouble(result.metrics()), decimals));
  }

  /** With one tenant or one machine, the index is 1 under every policy. */
  private static void addFairness(
      String label, ToDoubleFunction<Metrics> index, List<Result> results, List<Column> columns) {
    if (results.stream().map(Result::metrics).mapToDouble(index).anyMatch(value -> value < 1)) {
      columns.add(metric("fair to", label, index, 3));
    }
  }
}
