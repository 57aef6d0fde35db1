package slotwise.report.sweep;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import slotwise.eval.stats.Outcome;
import slotwise.experiment.sweep.AcrossSeeds;
import slotwise.experiment.sweep.CellResult;
import slotwise.experiment.sweep.SweepResults;

/** A sweep's findings in sentences, the headline first. */
public final class SweepVerdict {
  private SweepVerdict() {}

  static List<String> of(SweepResults results) {
    List<CellResult> cells = results.finished();
    List<CellResult> contested = cells.stream().filter(one -> one.bestRule().isPresent()).toList();
    List<String> sentences = new ArrayList<>();
    if (!contested.isEmpty()) {
      sentences.add(tally("The learned policy", contested, "in", "cells"));
    } else if (!cells.isEmpty()) {
      sentences.add("No rule ran beside the learned policies.");
    }
    if (cells.size() > 1) {
      sentences.addAll(results.shareATest() ? lowest(cells) : extremes(contested));
    }
    results.warning().ifPresent(sentences::add);
    sentences.add(AcrossSeeds.explained(results.seeds()));
    return sentences;
  }

  /** Such as "It beats the best rule in 3 of 5 cells, and loses to it in 2 of them." */
  public static String tally(String subject, List<CellResult> cells, String where, String unit) {
    Map<Outcome, Long> counts =
        cells.stream().collect(Collectors.groupingBy(CellResult::outcome, Collectors.counting()));
    List<String> clauses = new ArrayList<>();
    clauses.add(
        "beats the best rule %s %d of %d %s"
            .formatted(where, counts.getOrDefault(Outcome.WIN, 0L), cells.size(), unit));
    if (counts.containsKey(Outcome.LOSS)) {
      clauses.add("loses to it %s %d of them".formatted(where, counts.get(Outcome.LOSS)));
    }
    if (counts.containsKey(Outcome.TIE)) {
      clauses.add("cannot be told from it %s %d of them".formatted(where, counts.get(Outcome.TIE)));
    }
    int last = clauses.size() - 1;
    if (last > 0) {
      clauses.set(last, "and " + clauses.get(last));
    }
    return subject + " " + String.join(", ", clauses) + ".";
  }

  private static List<String> lowest(List<CellResult> cells) {
    CellResult best =
        Collections.min(cells, Comparator.comparingDouble(cell -> cell.learned().mean()));
    String lowest =
        "The lowest %s, %s, is with %s."
            .formatted(best.figure(), best.learned().text(), best.cell().title());
    if (cells.stream().anyMatch(cell -> cell.runs().size() < 2)) {
      return List.of(lowest);
    }
    long overlapping =
        cells.stream().filter(cell -> cell.learned().low() <= best.learned().high()).count() - 1;
    return List.of(
        lowest
            + (overlapping == 0
                ? " Its interval is clear of every other cell's."
                : " Its interval overlaps %d other %s."
                    .formatted(overlapping, overlapping == 1 ? "cell's" : "cells'")));
  }

  private static List<String> extremes(List<CellResult> cells) {
    List<CellResult> ranked =
        cells.stream()
            .filter(cell -> !cell.share().isMissing())
            .sorted(Comparator.comparingDouble(cell -> cell.share().mean()))
            .toList();
    return ranked.size() < 2
        ? List.of()
        : List.of(
            standing("best", ranked.get(0)), standing("worst", ranked.get(ranked.size() - 1)));
  }

  private static String standing(String how, CellResult cell) {
    return "It does %s with %s, where its %s is %s times that of %s."
        .formatted(
            how,
            cell.cell().title(),
            cell.figure(),
            cell.share().text(),
            cell.bestRule().orElseThrow());
  }
}
