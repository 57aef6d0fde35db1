package slotwise.experiment.study;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import slotwise.experiment.result.Estimate;

/**
 * One of the study's figures: a value for each policy in each column.
 *
 * @param key its name for programs
 * @param heading what the columns are
 */
public record Matrix(
    String key,
    String title,
    String heading,
    List<String> columns,
    Map<String, List<Estimate>> rows) {
  public Matrix(String key, String title, String heading, List<String> columns) {
    this(key, title, heading, columns, new LinkedHashMap<>());
  }

  void add(String policy, Function<String, Estimate> byColumn) {
    rows.put(policy, columns.stream().map(byColumn).toList());
  }

  public List<Estimate> row(String policy) {
    return Objects.requireNonNull(rows.get(policy), policy);
  }

  public Estimate get(String policy, String column) {
    return row(policy).get(columns.indexOf(column));
  }
}
