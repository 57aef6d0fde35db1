package slotwise.report.sweep;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import slotwise.experiment.config.Key;
import slotwise.experiment.result.Columns;
import slotwise.experiment.result.Estimate;
import slotwise.experiment.result.Fields;
import slotwise.experiment.result.Summary;
import slotwise.experiment.result.Summary.Paragraph;
import slotwise.experiment.result.Table;
import slotwise.experiment.sweep.CellResult;
import slotwise.experiment.sweep.RunResult;
import slotwise.experiment.sweep.SweepResults;

/** Describes a sweep's results. */
public final class SweepSummary {
  private SweepSummary() {}

  public static Summary of(SweepResults results) {
    return of(
        results, Stream.of(Paragraph.of(byCell(results))), SweepVerdict.of(results), rows(results));
  }

  /** What a sweep and a study share: the tables come before the verdict. */
  public static Summary of(
      SweepResults results, Stream<Paragraph> tables, List<String> verdict, List<Fields> rows) {
    List<Fields> failures = new ArrayList<>();
    results
        .failures()
        .forEach((run, why) -> failures.add(new Fields().with("run", run).with("reason", why)));
    return new Summary(
        Stream.concat(tables, Stream.of(Paragraph.of(verdict))).toList(),
        new Fields()
            .with("seeds", results.seeds())
            .with("verdict", verdict)
            .with("results", rows)
            .with("failures", failures),
        rows);
  }

  static Table byCell(SweepResults results) {
    var columns = new Columns<>(results.cells());
    String keys = String.join(", ", results.cells().get(0).cell().labels().keySet());
    columns.add(cell -> cell.cell().values()).shown("", keys);
    columns.add(cell -> cell.runs().size()).shown("", "seeds");
    columns.add(cell -> cell.learned().text()).shown("", "learned " + results.figure());
    columns.add(cell -> cell.bestRule().orElse("")).shown("", "best rule");
    columns.add(cell -> cell.bestRuleScore().text()).shown("", "its " + results.figure());
    columns.add(cell -> cell.share().text()).shown("", "learned / rule");
    columns.add(cell -> cell.isEmpty() ? "failed" : outcome(cell).orElse("")).shown("", "outcome");
    return columns.table("Each cell");
  }

  /** Adds the mean under the key, and its interval's ends under keys that end in Low and High. */
  public static Fields withEstimate(Fields row, String key, Estimate value, boolean hasEnds) {
    boolean bounded = hasEnds && value.interval().isPresent();
    return row.with(key, value.isMissing() ? null : value.mean())
        .with(key + "Low", bounded ? value.low() : null)
        .with(key + "High", bounded ? value.high() : null);
  }

  /** A row for each cell and policy, all with the same keys. */
  private static List<Fields> rows(SweepResults results) {
    Set<String> figures = new LinkedHashSet<>();
    for (CellResult cell : results.finished()) {
      policies(cell).forEach(policy -> figures.addAll(cell.figureNames(policy)));
    }
    return results.finished().stream()
        .flatMap(cell -> policies(cell).map(policy -> row(cell, policy, figures)))
        .toList();
  }

  private static Fields row(CellResult cell, String policy, Set<String> figures) {
    boolean learned = policy.equals(RunResult.LEARNED);
    int seeds = cell.runs().size();
    var row = new Fields();
    row.putAll(cell.cell().labels());
    row.with("policy", policy)
        .with("learned", learned)
        .with("seeds", seeds)
        .with("outcome", learned ? outcome(cell) : null);
    withEstimate(row, "score", cell.score(policy), seeds > 1);
    figures.forEach(name -> withEstimate(row, name, cell.figure(policy, name), seeds > 1));
    return row;
  }

  private static Optional<String> outcome(CellResult cell) {
    return cell.bestRule().map(rule -> Key.nameOf(cell.outcome()));
  }

  private static Stream<String> policies(CellResult cell) {
    return Stream.concat(Stream.of(RunResult.LEARNED), cell.rules().stream());
  }
}
