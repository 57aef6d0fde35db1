package slotwise.experiment.sweep;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * What a sweep's folder holds once every run has finished or failed.
 *
 * @param failures why each failed run failed, by its name
 */
public record SweepResults(List<CellResult> cells, int seeds, Map<String, String> failures) {
  /** The cells with a finished run. */
  public List<CellResult> finished() {
    return cells.stream().filter(cell -> !cell.isEmpty()).toList();
  }

  public CellResult of(Cell cell) {
    return cells.stream()
        .filter(result -> result.cell().labels().equals(cell.labels()))
        .findAny()
        .orElseThrow();
  }

  /**
   * The finished cells, in groups whose scores can be compared directly. They can where every rule
   * has the same figures, as when only the network or its training varies.
   */
  public Collection<List<CellResult>> byTest() {
    return finished().stream()
        .collect(
            Collectors.groupingBy(
                cell -> List.of(cell.figure(), cell.rulesFigures()),
                LinkedHashMap::new,
                Collectors.toList()))
        .values();
  }

  public boolean shareATest() {
    return byTest().size() == 1 && finished().get(0).bestRule().isPresent();
  }

  /** The score's name for people. */
  public String figure() {
    List<String> figures = finished().stream().map(CellResult::figure).distinct().toList();
    return figures.size() == 1 ? figures.get(0) : "score";
  }

  /** A sentence on the failures, if there were any. It gives no reasons, which may hold paths. */
  public Optional<String> warning() {
    return failures.isEmpty()
        ? Optional.empty()
        : Optional.of(
            "%d of %d runs failed, and are left out of every figure: %s."
                .formatted(
                    failures.size(), cells.size() * seeds, String.join("; ", failures.keySet())));
  }

  /** The kinds of processor that did the training. */
  public List<String> processors() {
    return cells.stream()
        .flatMap(cell -> cell.runs().values().stream())
        .map(RunResult::processor)
        .distinct()
        .toList();
  }
}
