package slotwise.cli.output;

import static slotwise.cli.output.TextTable.fixed;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import slotwise.agent.rules.hpc.LogRules;
import slotwise.env.cluster.Objective;
import slotwise.eval.Comparison;
import slotwise.eval.Comparison.Result;
import slotwise.eval.GuardTuner;
import slotwise.eval.Interval;
import slotwise.eval.LogReport;

/**
 * Says in plain words whether each learned policy would serve a log's users better than the rules.
 */
final class LogVerdict {
  private final LogReport report;
  private final Objective objective;
  private final List<Result> rules; // Best first.
  private final Optional<Result> easy;

  private LogVerdict(Comparison comparison, LogReport report) {
    this.report = report;
    objective = comparison.objective();
    rules =
        comparison.results().stream()
            .filter(result -> !result.learned())
            .sorted(Comparator.comparingDouble(this::score))
            .toList();
    easy = rules.stream().filter(rule -> rule.policy().equals(LogRules.EASY)).findAny();
  }

  /** A line for each statement. There is none unless a learned policy met a rule. */
  static List<String> of(Comparison comparison, LogReport report) {
    var verdict = new LogVerdict(comparison, report);
    return comparison.results().stream()
        .filter(result -> result.learned() && !verdict.rules.isEmpty())
        .flatMap(result -> verdict.on(result).stream())
        .toList();
  }

  private List<String> on(Result learned) {
    Result best = rules.get(0);
    List<String> lines = new ArrayList<>();
    lines.add(
        "Verdict: "
            + learned.policy()
            + " "
            + against(learned, "the best rule, " + best.policy(), best));
    Result fairest = best;
    if (starves(best)) {
      fairest = rules.stream().filter(rule -> !starves(rule)).findFirst().orElseThrow();
      lines.add("But " + best.policy() + " starves jobs: " + waitOf(best));
      lines.add(
          "The policy "
              + against(learned, "the best rule that does not, " + fairest.policy(), fairest));
    }
    if (easy.isPresent()) {
      if (!easy.get().equals(fairest)) {
        lines.add("The policy " + against(learned, LogRules.EASY, easy.get()));
      }
      lines.add(
          (starves(learned) ? "The policy starves jobs: " : "The policy starves no job: ")
              + waitOf(learned));
    }
    return lines;
  }

  private String against(Result learned, String name, Result rule) {
    boolean isLower = score(learned) < score(rule);
    Optional<Interval> difference = report.of(learned).minus(report.of(rule));
    String certainty =
        difference
            .map(
                interval ->
                    "%s (difference %s to %s at 95%%)"
                        .formatted(
                            interval.high() < 0 || interval.low() > 0
                                ? ""
                                : ", which could be chance",
                            fixed(interval.low(), 1),
                            fixed(interval.high(), 1)))
            .orElse(", on too few jobs to rule out chance");
    return "%s %s: mean %s %s against %s%s."
        .formatted(
            isLower ? "beat" : "did not beat",
            name,
            objective.inWords(),
            fixed(score(learned), 2),
            fixed(score(rule), 2),
            certainty);
  }

  private boolean starves(Result result) {
    return easy.isPresent()
        && (double) result.metrics().maxWait()
            > GuardTuner.WAIT_LIMIT * (double) easy.get().metrics().maxWait();
  }

  private String waitOf(Result result) {
    return "its longest wait is %s h, %s %s times easy's %s h."
        .formatted(
            LogFindings.hours((double) result.metrics().maxWait()),
            starves(result) ? "over" : "within",
            GuardTuner.WAIT_LIMIT,
            LogFindings.hours((double) easy.orElseThrow().metrics().maxWait()));
  }

  private double score(Result result) {
    return result.metrics().mean(objective);
  }
}
