package slotwise.experiment.log;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import slotwise.agent.rules.hpc.LogRules;
import slotwise.env.cluster.Objective;
import slotwise.env.objective.WaitLimit;
import slotwise.eval.PolicyResult;
import slotwise.eval.hpc.LogMetrics;
import slotwise.experiment.jobs.ObjectiveColumns;
import slotwise.experiment.result.Numbers;
import slotwise.experiment.verdict.Judge;
import slotwise.experiment.verdict.Verdict;
import slotwise.experiment.verdict.Wording;

/** What a verdict on a log adds to any other: the rules that a site would accept, and why. */
final class LogVerdict {
  private final Objective objective;

  private final Judge<LogMetrics> judge;
  private final List<PolicyResult<LogMetrics>> rules; // Best first.
  private final Optional<PolicyResult<LogMetrics>> easy;

  LogVerdict(Judge<LogMetrics> judge, Objective objective) {
    this.objective = objective;
    this.judge = judge;
    rules = judge.comparison().ranked().stream().filter(result -> !result.learned()).toList();
    easy = rules.stream().filter(rule -> rule.policy().equals(LogRules.EASY)).findAny();
  }

  /**
   * Compares with the best rule, the closest to the site's own, the best that starves no job, and
   * easy.
   */
  Verdict verdict(Optional<Judge.Rival> closest) {
    Stream<Judge.Rival> fairest =
        rules.stream()
            .filter(rule -> hasLimit() && !starves(rule))
            .limit(1)
            .map(rule -> new Judge.Rival(rule.policy(), "the best rule within the limit on waits"));
    Stream<Judge.Rival> customary = easy.stream().map(rule -> new Judge.Rival(rule.policy(), ""));
    return judge.verdict(
        new Wording("job", ObjectiveColumns.inWords(objective, 2), Numbers::duration),
        Stream.concat(closest.stream(), Stream.concat(fairest, customary)).toList());
  }

  /** The verdict's sentences, and then how the longest waits stand to the limit. */
  List<String> conclusions(Verdict verdict) {
    List<String> lines = new ArrayList<>(verdict.sentences());
    if (hasLimit() && !verdict.contests().isEmpty()) {
      lines.add(
          objective instanceof WaitLimit
              ? "The limit on waits is %s, as waitLimit sets it."
                  .formatted(Numbers.duration(limit()))
              : "The limit on waits is %s, which is %s times the longest wait under easy."
                  .formatted(Numbers.duration(limit()), LogMetrics.WAIT_LIMIT));
      Stream.concat(
              verdict.contests().stream().map(one -> judge.comparison().of(one.policy())),
              rules.stream().limit(1).filter(this::starves))
          .distinct()
          .forEach(result -> lines.add(longestWait(result)));
    }
    return lines;
  }

  private String longestWait(PolicyResult<LogMetrics> result) {
    return "The longest wait under %s is %s, %s."
        .formatted(
            result.policy(),
            Numbers.duration((double) result.metrics().all().maxWait()),
            starves(result) ? "which is over the limit, so it starves jobs" : "within the limit");
  }

  private boolean starves(PolicyResult<LogMetrics> result) {
    return (double) result.metrics().all().maxWait() > limit();
  }

  private boolean hasLimit() {
    return easy.isPresent() || objective instanceof WaitLimit;
  }

  private double limit() {
    return objective instanceof WaitLimit own
        ? (double) own.ticks()
        : LogMetrics.WAIT_LIMIT * (double) easy.orElseThrow().metrics().all().maxWait();
  }
}
