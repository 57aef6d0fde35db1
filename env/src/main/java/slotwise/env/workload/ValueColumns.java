package slotwise.env.workload;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.IntToDoubleFunction;
import org.jspecify.annotations.Nullable;
import slotwise.env.InputException;
import slotwise.env.io.DecimalColumn;
import slotwise.env.io.TableReader;

/** Reads the columns of a table that nothing else reads, as each job's {@link JobValues}. */
public final class ValueColumns {

  private final TableReader table;
  private final ColumnNames names;
  private final int[] columns;
  private final @Nullable DecimalColumn[] numbers; // Null once a column is refused.
  private final IntToDoubleFunction times;
  private final JobValues empty;
  private final double[] row;

  /**
   * @param byName the index of each column in the table, by the name that it is to have
   * @param times reads a cell of the deadline, on the clock of the arrivals
   */
  public ValueColumns(TableReader table, Map<String, Integer> byName, IntToDoubleFunction times) {
    this.table = table;
    this.times = times;
    List<String> written = List.copyOf(byName.keySet());
    names = new ColumnNames(written);
    columns = byName.values().stream().mapToInt(Integer::intValue).toArray();
    numbers =
        written.stream()
            .map(name -> new DecimalColumn(table, TableReader.quote(name)))
            .toArray(DecimalColumn[]::new);
    row = new double[columns.length];
    Arrays.fill(row, Double.NaN);
    empty = written.isEmpty() ? JobValues.NONE : new JobValues(names, 0, row.clone());
    for (int i = 0; i < columns.length; i++) {
      try {
        table.column(table.header().get(columns[i]));
      } catch (InputException twice) {
        refuse(i, twice);
      }
    }
  }

  /** The table's named columns other than these, in its order. */
  public static Map<String, Integer> except(TableReader table, Set<Integer> taken) {
    Map<String, Integer> further = new LinkedHashMap<>();
    for (int column = 0; column < table.header().size(); column++) {
      String name = ColumnNames.normalised(table.header().get(column));
      if (!taken.contains(column) && !name.isEmpty()) {
        further.putIfAbsent(name, column);
      }
    }
    return further;
  }

  /** The current row's values, for a job that arrives at this time. */
  public JobValues read(long arrival) {
    boolean any = false;
    for (int i = 0; i < columns.length; i++) {
      DecimalColumn column = numbers[i];
      try {
        row[i] = column == null ? Double.NaN : cell(i, column, arrival);
      } catch (InputException e) {
        refuse(i, e);
      }
      any |= !Double.isNaN(row[i]);
    }
    return any ? new JobValues(names, arrival, row.clone()) : empty;
  }

  /** Call it after the last row. */
  public ColumnNames finish() {
    for (int i = 0; i < columns.length; i++) {
      try {
        Optional.ofNullable(numbers[i]).ifPresent(DecimalColumn::requireUnambiguous);
      } catch (InputException e) {
        refuse(i, e);
      }
    }
    return names;
  }

  private double cell(int index, DecimalColumn number, long arrival) {
    int column = columns[index];
    if (TableReader.isUnknown(table.text(column))) {
      return Double.NaN;
    }
    if (index == names.deadline) {
      double deadline = times.applyAsDouble(column);
      if (deadline < (double) arrival) {
        throw table.notA(
            column,
            "no earlier than the job's arrival. A deadline is a point in time, so add the arrival to one that counts from there");
      }
      return deadline;
    }
    OptionalDouble value = number.parse(table.text(column));
    if (index == names.weight && !JobValues.isWeight(value.orElse(-1))) {
      throw table.notA(column, JobValues.WEIGHTS_IN_WORDS);
    }
    return value.orElseThrow(() -> table.notA(column, "a number"));
  }

  private void refuse(int index, InputException problem) {
    names.refuse(index, Objects.requireNonNull(problem.getMessage()));
    numbers[index] = null;
    row[index] = Double.NaN;
  }
}
