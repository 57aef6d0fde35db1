package slotwise.experiment.log;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import slotwise.agent.rules.hpc.LogRules;
import slotwise.env.cluster.Objective;
import slotwise.eval.Comparison;
import slotwise.eval.PolicyResult;
import slotwise.eval.hpc.LogMetrics;
import slotwise.eval.stats.Interval;
import slotwise.experiment.result.Numbers;

/**
 * Says in plain words whether each learned policy would serve a log's users better than the rules.
 */
final class LogVerdict {
  private final Comparison<LogMetrics> comparison;
  private final Objective objective;
  private final List<PolicyResult<LogMetrics>> rules; // Best first.
  private final Optional<PolicyResult<LogMetrics>> easy;

  private LogVerdict(Comparison<LogMetrics> comparison, Objective objective) {
    this.comparison = comparison;
    this.objective = objective;
    rules = comparison.ranked().stream().filter(result -> !result.learned()).toList();
    easy = rules.stream().filter(rule -> rule.policy().equals(LogRules.EASY)).findAny();
  }

  /** A line for each statement. There is none unless a learned policy met a rule. */
  static List<String> of(Comparison<LogMetrics> comparison, Objective objective) {
    var verdict = new LogVerdict(comparison, objective);
    return comparison.results().stream()
        .filter(result -> result.learned() && !verdict.rules.isEmpty())
        .flatMap(result -> verdict.on(result).stream())
        .toList();
  }

  private List<String> on(PolicyResult<LogMetrics> learned) {
    PolicyResult<LogMetrics> best = rules.get(0);
    List<String> lines = new ArrayList<>();
    lines.add(
        "Verdict: "
            + learned.policy()
            + " "
            + against(learned, "the best rule, " + best.policy(), best));
    PolicyResult<LogMetrics> fairest = best;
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

  private String against(
      PolicyResult<LogMetrics> learned, String name, PolicyResult<LogMetrics> rule) {
    boolean isLower = learned.score() < rule.score();
    Optional<Interval> difference = comparison.difference(learned, rule);
    String certainty =
        difference
            .map(
                interval ->
                    "%s (difference %s to %s at 95%%)"
                        .formatted(
                            interval.high() < 0 || interval.low() > 0
                                ? ""
                                : ", which could be chance",
                            Numbers.fixed(interval.low(), 1),
                            Numbers.fixed(interval.high(), 1)))
            .orElse(", on too few jobs to rule out chance");
    return "%s %s: mean %s %s against %s%s."
        .formatted(
            isLower ? "beat" : "did not beat",
            name,
            objective.inWords(),
            Numbers.fixed(learned.score(), 2),
            Numbers.fixed(rule.score(), 2),
            certainty);
  }

  private boolean starves(PolicyResult<LogMetrics> result) {
    return easy.isPresent()
        && (double) result.metrics().all().maxWait()
            > LogMetrics.WAIT_LIMIT * (double) easy.get().metrics().all().maxWait();
  }

  private String waitOf(PolicyResult<LogMetrics> result) {
    return "its longest wait is %s h, %s %s times easy's %s h."
        .formatted(
            hours((double) result.metrics().all().maxWait()),
            starves(result) ? "over" : "within",
            LogMetrics.WAIT_LIMIT,
            hours((double) easy.orElseThrow().metrics().all().maxWait()));
  }

  static String hours(double seconds) {
    return Numbers.fixed(seconds / 3_600, 1);
  }
}
