package slotwise.eval.pipeline;

import java.util.Comparator;
import java.util.List;
import java.util.OptionalDouble;
import slotwise.env.pipeline.PipelineSpec;
import slotwise.eval.Ranking;

/**
 * Policies on the same requests.
 *
 * @param rate the requests that arrived in a second
 * @param results in the order that the policies ran
 */
public record PipelineComparison(
    PipelineSpec spec, int episodes, double rate, List<Result> results, Ranking ranking) {
  /**
   * One policy's figures.
   *
   * @param highestLoad the most requests a second with at most 1% misses: see {@link LoadLimit}
   */
  public record Result(String policy, PipelineMetrics metrics, OptionalDouble highestLoad) {}

  /** The results, best first. */
  public List<Result> ranked() {
    return results.stream()
        .sorted(Comparator.comparingDouble(result -> result.metrics().missRate()))
        .toList();
  }
}
