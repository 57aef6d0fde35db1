package slotwise.eval.stats;

import java.util.Arrays;
import java.util.Optional;
import org.apache.commons.statistics.distribution.TDistribution;

/** An estimate with its 95% confidence interval. */
public record Interval(double estimate, double low, double high) {
  /**
   * The mean per job over independent groups of jobs. It is a ratio of sums, so its error comes
   * from each group's residual (the delta method), with Student's t.
   *
   * @return empty if there are too few groups to tell
   */
  public static Optional<Interval> ofPooledMean(double[] totals, int[] jobs) {
    int groups = totals.length;
    if (groups < 2) {
      return Optional.empty();
    }
    double allJobs = Arrays.stream(jobs).asLongStream().sum();
    double mean = Arrays.stream(totals).sum() / allJobs;
    double squares = 0;
    for (int group = 0; group < groups; group++) {
      double residual = totals[group] - mean * jobs[group];
      squares += residual * residual;
    }
    double error = Math.sqrt(squares * groups / (groups - 1)) / allJobs;
    double margin = TDistribution.of(groups - 1).inverseCumulativeProbability(0.975) * error;
    return Optional.of(new Interval(mean, mean - margin, mean + margin));
  }
}
