package slotwise.experiment.result;

import java.util.Optional;
import slotwise.eval.stats.Interval;

/** A figure with its 95% interval, where it has one. */
public record Estimate(double mean, Optional<Interval> interval) {
  /** Stands for a figure that was not measured. */
  public static final Estimate MISSING = of(Double.NaN);

  public static Estimate of(double mean) {
    return new Estimate(mean, Optional.empty());
  }

  public static Estimate of(Interval interval) {
    return new Estimate(interval.estimate(), Optional.of(interval));
  }

  public Estimate times(double factor) {
    return interval.isEmpty()
        ? of(factor * mean)
        : of(new Interval(factor * mean, factor * low(), factor * high()));
  }

  public boolean isMissing() {
    return !Double.isFinite(mean);
  }

  public double low() {
    return interval.map(Interval::low).orElse(mean);
  }

  public double high() {
    return interval.map(Interval::high).orElse(mean);
  }

  /** The mean, with the interval after it in brackets. */
  public String text() {
    return Numbers.significant(mean) + (interval.isEmpty() ? "" : " (" + rangeText() + ")");
  }

  /** As in "1.2 to 1.4". */
  public String rangeText() {
    return Numbers.significant(low()) + " to " + Numbers.significant(high());
  }
}
