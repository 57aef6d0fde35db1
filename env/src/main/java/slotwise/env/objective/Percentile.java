package slotwise.env.objective;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import slotwise.env.RadixSort;
import slotwise.env.cluster.FinishedJob;
import slotwise.env.cluster.Objective;
import slotwise.env.cluster.Schedule;
import slotwise.env.workload.JobColumn;

/** The cost that this percentage of all jobs stay at or below, by the nearest rank. */
public record Percentile(Objective base, double percent) implements Objective {
  public Percentile {
    if (!(percent > 0 && percent < 100)) {
      throw new IllegalArgumentException("A percentile lies between 0 and 100");
    }
  }

  @Override
  public double cost(FinishedJob job) {
    return base.cost(job);
  }

  @Override
  public String inWords() {
    return base.inWords();
  }

  @Override
  public String scoreName() {
    return label() + " " + base.inWords();
  }

  @Override
  public String name() {
    return label() + Character.toUpperCase(base.name().charAt(0)) + base.name().substring(1);
  }

  @Override
  public Optional<Set<JobColumn>> columns() {
    return base.columns();
  }

  @Override
  public boolean isMean() {
    return false;
  }

  @Override
  public double score(List<Schedule> schedules) {
    double[] sorted = RadixSort.sorted(base.costs(schedules));
    return sorted[rank(sorted, percent)];
  }

  /** The mean of the costs around the percentile, which moves when any of them does. */
  @Override
  public double smoothScore(Schedule schedule) {
    double[] sorted = RadixSort.sorted(base.costs(List.of(schedule)));
    return Arrays.stream(sorted, rank(sorted, percent - band()), rank(sorted, percent + band()) + 1)
        .average()
        .orElseThrow();
  }

  /**
   * The percentile plus each job's influence on it (Bahadur, 1966), so that an interval for the
   * mean of these is one for the percentile.
   */
  @Override
  public double[] costs(List<Schedule> schedules) {
    double[] costs = base.costs(schedules);
    if (costs.length == 0) {
      return costs;
    }
    double[] sorted = RadixSort.sorted(costs);
    double value = sorted[rank(sorted, percent)];
    double rise = sorted[rank(sorted, percent + band())] - sorted[rank(sorted, percent - band())];
    double slope = rise / (2 * band() / 100);
    double above =
        Arrays.stream(costs).filter(cost -> cost > value).count() / (double) costs.length;
    return Arrays.stream(costs)
        .map(cost -> value + slope * ((cost > value ? 1 : 0) - above))
        .toArray();
  }

  private String label() {
    return "p" + BigDecimal.valueOf(percent).stripTrailingZeros().toPlainString();
  }

  private double band() {
    return Math.min(percent, 100 - percent) / 2;
  }

  private static int rank(double[] sorted, double percent) {
    // Whole millionths keep 95% of 100 jobs from rounding up to 96.
    long millionths = Math.round(percent * 10_000);
    return (int) Math.max(0, (sorted.length * millionths + 999_999) / 1_000_000 - 1);
  }
}
