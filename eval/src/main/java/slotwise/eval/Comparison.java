package slotwise.eval;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import slotwise.env.cluster.Objective;

/**
 * Policies on the same jobs.
 *
 * @param results in the order that the policies ran
 */
public record Comparison(Objective objective, int jobsets, List<Result> results, Ranking ranking) {
  /**
   * One policy's figures.
   *
   * @param lie what the lie changed, if a machine lies
   */
  public record Result(
      String policy,
      boolean learned,
      Metrics metrics,
      Optional<Payments> payments,
      Optional<LieEffect> lie) {}

  /** The results, best first. */
  public List<Result> ranked() {
    return results.stream()
        .sorted(Comparator.comparingDouble(result -> result.metrics().mean(objective)))
        .toList();
  }
}
