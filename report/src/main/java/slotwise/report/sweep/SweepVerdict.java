package slotwise.report.sweep;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import slotwise.eval.stats.Outcome;
import slotwise.experiment.result.Estimate;
import slotwise.experiment.result.Numbers;
import slotwise.experiment.sweep.AcrossSeeds;
import slotwise.experiment.sweep.CellResult;
import slotwise.experiment.sweep.SweepResults;
import slotwise.experiment.verdict.Caveat;

/** A sweep's findings in sentences, the headline first. */
public final class SweepVerdict {
  private static final int MOST_NAMED = 4;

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
    sentences.addAll(caveats(cells));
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

  /** A sentence for each kind of caveat in the runs' own verdicts. */
  public static List<String> caveats(List<CellResult> cells) {
    int runs = cells.stream().mapToInt(cell -> cell.runs().size()).sum();
    List<String> sentences = new ArrayList<>();
    for (Caveat.Kind kind : Caveat.Kind.values()) {
      long count = cells.stream().mapToLong(cell -> cell.runsWith(kind)).sum();
      List<String> titles =
          cells.stream()
              .filter(cell -> cell.runsWith(kind) > 0)
              .map(cell -> cell.cell().title())
              .toList();
      if (count > 0) {
        sentences.add(
            "In %d of %s, %s%s."
                .formatted(
                    count,
                    Numbers.count(runs, "run"),
                    inWords(kind),
                    titles.size() == cells.size() || titles.size() > MOST_NAMED
                        ? ""
                        : " (" + String.join("; ", titles) + ")"));
      }
    }
    return sentences;
  }

  private static String inWords(Caveat.Kind kind) {
    return switch (kind) {
      case QUEUE_GROWS -> "the queue keeps growing under the learned policy";
      case LONGER_WAITS -> "some jobs or requests wait far longer than under a rule";
      case LATE_STARTS -> "most long jobs started only after arrivals stopped";
      case UNTRAINED -> "training did not help, and the best policy is the one that it began with";
      case OUTSIDE_TRAINING -> "the test is outside what the policy was trained on";
    };
  }

  private static List<String> lowest(List<CellResult> cells) {
    CellResult best =
        Collections.min(cells, Comparator.comparingDouble(cell -> cell.learned().mean()));
    long level =
        cells.stream()
            .filter(cell -> !cell.equals(best) && !isClearlyBelow(best, cell, CellResult::learned))
            .count();
    String lowest =
        "The lowest %s, %s, is with %s"
            .formatted(best.figure(), best.learned().text(), best.cell().title());
    return List.of(
        level == 0
            ? lowest + ". It is clearly below every other cell's."
            : "No cell is clearly the best. %s, but its lead over %s could be chance."
                .formatted(lowest, Numbers.count(level, "other cell")));
  }

  /** One seed cannot show that two cells differ by more than two seeds would. */
  private static boolean isClearlyBelow(
      CellResult cell, CellResult other, Function<CellResult, Estimate> figure) {
    return cell.runs().size() > 1
        && other.runs().size() > 1
        && figure.apply(cell).high() < figure.apply(other).low();
  }

  private static List<String> extremes(List<CellResult> cells) {
    List<CellResult> ranked =
        cells.stream()
            .filter(cell -> !cell.share().isMissing())
            .sorted(Comparator.comparingDouble(cell -> cell.share().mean()))
            .toList();
    if (ranked.size() < 2) {
      return List.of();
    }
    CellResult best = ranked.get(0);
    CellResult worst = ranked.get(ranked.size() - 1);
    List<String> sentences =
        new ArrayList<>(List.of(standing("best", best), standing("worst", worst)));
    if (!isClearlyBelow(best, worst, CellResult::share)) {
      sentences.add("The difference between those two could be chance.");
    }
    return sentences;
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
