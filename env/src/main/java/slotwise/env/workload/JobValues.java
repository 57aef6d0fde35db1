package slotwise.env.workload;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One job's numbers in the further columns of its file. Immutable. */
public final class JobValues {
  public static final JobValues NONE = new JobValues(ColumnNames.NONE, 0);

  public static final String WEIGHTS_IN_WORDS = "a number from 0 to 1000000000";
  private static final double MAX_WEIGHT = 1e9;

  private final ColumnNames names;
  private final double[] values;
  private final double weight;
  private final double timeAllowed;

  /**
   * Takes ownership of the values, which are in the order of the names. NaN is an empty cell.
   *
   * @param arrival when the job arrives, on the clock of its deadline
   */
  public JobValues(ColumnNames names, long arrival, double... values) {
    if (values.length != names.size()) {
      throw new IllegalArgumentException("A job needs one value for each of its columns");
    }
    this.names = names;
    this.values = values;
    weight = valueOr(names.weight, 1);
    timeAllowed = valueOr(names.deadline, Double.POSITIVE_INFINITY) - (double) arrival;
  }

  public static boolean isWeight(double value) {
    return value >= 0 && value <= MAX_WEIGHT;
  }

  public ColumnNames names() {
    return names;
  }

  /**
   * The number as the file has it, or NaN for an empty cell.
   *
   * @throws slotwise.env.InputException if the jobs have no such column of numbers
   */
  public double get(JobColumn column) {
    return values[column.indexIn(names)];
  }

  /** How much the job counts beside others. It is 1 unless the job has a weight. */
  public double weight() {
    names.requireSound(names.weight);
    return weight;
  }

  /** The ticks from the job's arrival to its deadline, or infinity if it has none. */
  public double timeAllowed() {
    names.requireSound(names.deadline);
    return timeAllowed;
  }

  /** The same job with another arrival, and the same deadline. */
  public JobValues arrivingAt(long arrival) {
    return names.deadline < 0 ? this : new JobValues(names, arrival, values);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof JobValues job
        && timeAllowed == job.timeAllowed
        && Arrays.equals(values, job.values);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(values);
  }

  @Override
  public String toString() {
    return Arrays.toString(values);
  }

  private double valueOr(int index, double absent) {
    return index < 0 || Double.isNaN(values[index]) ? absent : values[index];
  }
}
