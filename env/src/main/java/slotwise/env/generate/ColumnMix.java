package slotwise.env.generate;

import java.util.List;
import java.util.random.RandomGenerator;
import slotwise.env.workload.ColumnNames;
import slotwise.env.workload.JobValues;

/**
 * The weights and deadlines of generated jobs.
 *
 * @param weights those that a job may have, or none
 * @param shares how often each is drawn, in any unit
 * @param deadlineFactors none, or the least and the most durations from an arrival to its deadline
 */
public record ColumnMix(List<Double> weights, List<Double> shares, List<Double> deadlineFactors)
    implements ColumnSource {
  public static final ColumnMix NONE = new ColumnMix(List.of(), List.of(), List.of());

  // One instance of each, so that a JobColumn finds its index only once.
  private static final ColumnNames WEIGHT = new ColumnNames(List.of("weight"));
  private static final ColumnNames DEADLINE = new ColumnNames(List.of("deadline"));
  private static final ColumnNames BOTH = new ColumnNames(List.of("weight", "deadline"));

  /**
   * Both numbers are drawn if either is, so that neither depends on whether the other is asked for.
   */
  @Override
  public JobValues draw(long arrival, int duration, RandomGenerator random) {
    double forWeight = random.nextDouble();
    double forDeadline = random.nextDouble();
    if (deadlineFactors.isEmpty()) {
      return new JobValues(WEIGHT, arrival, weight(forWeight));
    }
    double least = deadlineFactors.get(0);
    double factor = least + forDeadline * (deadlineFactors.get(deadlineFactors.size() - 1) - least);
    double deadline = (double) (arrival + Math.round(factor * duration));
    return weights.isEmpty()
        ? new JobValues(DEADLINE, arrival, deadline)
        : new JobValues(BOTH, arrival, weight(forWeight), deadline);
  }

  @Override
  public ColumnNames names() {
    if (deadlineFactors.isEmpty()) {
      return weights.isEmpty() ? JobValues.NONE.names() : WEIGHT;
    }
    return weights.isEmpty() ? DEADLINE : BOTH;
  }

  private double weight(double draw) {
    double left = 0;
    for (double share : shares) {
      left += draw * share;
    }
    int index = 0;
    while (index + 1 < weights.size() && left >= shares.get(index)) {
      left -= shares.get(index++);
    }
    return weights.get(index);
  }

  @Override
  public String fingerprintText() {
    return equals(NONE) ? "" : "Columns[%s, %s, %s]".formatted(weights, shares, deadlineFactors);
  }
}
