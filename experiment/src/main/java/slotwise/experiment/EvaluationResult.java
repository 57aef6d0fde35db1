package slotwise.experiment;

import java.util.List;
import java.util.Optional;
import slotwise.eval.Comparison;
import slotwise.eval.optimum.OptimumBound;
import slotwise.experiment.chart.ReportCharts;
import slotwise.experiment.config.Config;
import slotwise.experiment.verdict.Findings;
import slotwise.experiment.verdict.Verdict;

/**
 * What an {@link Evaluation} found.
 *
 * @param <M> the metrics of its kind of environment
 * @param comparison each policy's score, interval and metrics
 * @param optimum the best that any scheduler could do, if that was asked for
 * @param findings the same as tables and sentences
 * @param charts what a report draws, if that was asked for
 * @param named the policies that were asked for by name, and not as baselines
 */
public record EvaluationResult<M>(
    Comparison<M> comparison,
    Optional<OptimumBound> optimum,
    Findings findings,
    Optional<ReportCharts> charts,
    List<String> named,
    Config config,
    int threads) {
  /** Who won, and what the scores do not show. */
  public Verdict verdict() {
    return findings.verdict();
  }
}
