package slotwise.report.study;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import slotwise.eval.stats.Interval;
import slotwise.eval.stats.Outcome;
import slotwise.experiment.result.Numbers;
import slotwise.experiment.study.Matrix;
import slotwise.experiment.study.Study;
import slotwise.experiment.study.StudyPlan;
import slotwise.experiment.sweep.AcrossSeeds;
import slotwise.experiment.sweep.CellResult;
import slotwise.report.sweep.SweepVerdict;

/** The study's findings in sentences, the headline first. */
final class StudyVerdict {
  private StudyVerdict() {}

  static List<String> of(Study study) {
    List<String> sentences = new ArrayList<>();
    StudyPlan.RECIPES.forEach(recipe -> byLoad(study, recipe).ifPresent(sentences::add));
    StudyPlan.RECIPES.forEach(recipe -> transfer(study, recipe).ifPresent(sentences::add));
    StudyPlan.RECIPES.forEach(recipe -> completionTime(study, recipe).ifPresent(sentences::add));
    sentences.addAll(SweepVerdict.caveats(study.results().finished()));
    study.results().warning().ifPresent(sentences::add);
    sentences.add(AcrossSeeds.explained(study.results().seeds()));
    return sentences;
  }

  private static Optional<String> byLoad(Study study, String recipe) {
    List<CellResult> cells =
        study.plan().rates().stream()
            .map(rate -> study.at(recipe, rate))
            .filter(cell -> cell.bestRule().isPresent())
            .toList();
    if (cells.isEmpty()) {
      return Optional.empty();
    }
    var shares = cells.stream().mapToDouble(cell -> cell.share().mean()).summaryStatistics();
    String losses =
        cells.stream()
            .filter(cell -> cell.outcome() == Outcome.LOSS)
            .collect(
                Collectors.groupingBy(
                    cell -> cell.bestRule().orElseThrow(),
                    LinkedHashMap::new,
                    Collectors.mapping(cell -> cell.cell().label("rate"), Collectors.toList())))
            .entrySet()
            .stream()
            .map(
                rule ->
                    " The rule %s wins at %s %s."
                        .formatted(
                            rule.getKey(),
                            rule.getValue().size() == 1 ? "rate" : "rates",
                            String.join(", ", rule.getValue())))
            .collect(Collectors.joining());
    return Optional.of(
        SweepVerdict.tally(recipe, cells, "at", "arrival rates")
            + " Its mean slowdown is %s to %s times that rule's."
                .formatted(Numbers.fixed(shares.getMin(), 2), Numbers.fixed(shares.getMax(), 2))
            + losses);
  }

  private static Optional<String> transfer(Study study, String recipe) {
    Matrix matrix = study.transfer(recipe);
    double mixed = worstRatio(matrix, Study.MIXED);
    var single =
        matrix.columns().stream()
            .mapToDouble(rate -> worstRatio(matrix, Study.trainedAt(rate)))
            .summaryStatistics();
    if (Double.isNaN(mixed + single.getSum())) {
      return Optional.empty();
    }
    long belowRules =
        matrix.columns().stream()
            .filter(
                rate -> matrix.get(Study.MIXED, rate).high() < lowestPlausible(study.rulesAt(rate)))
            .count();
    String againstRules =
        study.rulesAt(study.plan().focus()).rules().isEmpty()
            ? ""
            : "a clearly lower mean than the best rule at %d of %d rates, and "
                .formatted(belowRules, matrix.columns().size());
    return Optional.of(
        ("Trained on mixed loads, %s has %sat worst %s times the slowdown of a rate's own policy."
                + " For policies trained at one rate, that worst is %s to %s times.")
            .formatted(
                recipe,
                againstRules,
                Numbers.fixed(mixed, 2),
                Numbers.fixed(single.getMin(), 2),
                Numbers.fixed(single.getMax(), 2)));
  }

  /** The low end of the best rule's interval over the test's jobs, since these are not paired. */
  private static double lowestPlausible(CellResult cell) {
    return cell.bestRule()
        .flatMap(rule -> cell.rankedScore(rule, 1).interval())
        .map(Interval::low)
        .orElse(Double.NaN);
  }

  private static double worstRatio(Matrix transfer, String policy) {
    return transfer.columns().stream()
        .mapToDouble(rate -> ratioToOwn(transfer, policy, rate))
        .max()
        .orElseThrow();
  }

  /** The policy's slowdown at the rate, over that of the policy that was trained there. */
  static double ratioToOwn(Matrix transfer, String policy, String rate) {
    return transfer.get(policy, rate).mean() / transfer.get(Study.trainedAt(rate), rate).mean();
  }

  private static Optional<String> completionTime(Study study, String recipe) {
    CellResult cell = study.results().of(study.plan().forCompletionTime(recipe));
    return cell.bestRule()
        .map(
            rule ->
                "Trained for completion time, %s %s the best rule, %s: %s ticks against %s."
                    .formatted(
                        recipe,
                        switch (cell.outcome()) {
                          case WIN -> "beats";
                          case LOSS -> "loses to";
                          case TIE -> "cannot be told from";
                        },
                        rule,
                        cell.learned().text(),
                        cell.bestRuleScore().text()));
  }
}
