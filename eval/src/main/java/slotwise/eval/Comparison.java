package slotwise.eval;

import java.util.List;
import java.util.Optional;
import slotwise.env.cluster.Objective;

/**
 * Policies on the same jobs.
 *
 * @param bestBaseline the rule with the lowest objective, if there was a rule
 * @param log the further figures of a log replay
 */
public record Comparison(
    Objective objective,
    int jobsets,
    List<Result> results,
    Optional<Result> bestBaseline,
    Optional<LogReport> log) {
  public Comparison withLog(LogReport report) {
    return new Comparison(objective, jobsets, results, bestBaseline, Optional.of(report));
  }

  /**
   * One policy's figures.
   *
   * @param versusBest its mean objective minus the best baseline's, paired on the same jobs
   * @param lie what the lie changed, if a machine lies
   */
  public record Result(
      String policy,
      boolean learned,
      String settings,
      Metrics metrics,
      Optional<Interval> versusBest,
      Optional<Payments> payments,
      Optional<LieEffect> lie) {}
}
