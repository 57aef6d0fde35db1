package slotwise.env.workload;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import slotwise.env.InputException;
import slotwise.env.io.TableReader;

/**
 * The names of the further columns that some jobs share, in lower case. A column that cannot be
 * used, such as one of text, is an error only for whoever asks for it.
 */
public final class ColumnNames {
  static final ColumnNames NONE = new ColumnNames(List.of());

  private final List<String> names;
  private final Map<String, String> problems = new LinkedHashMap<>();
  final int weight;
  final int deadline;

  public ColumnNames(List<String> names) {
    this.names = names.stream().map(ColumnNames::normalised).toList();
    weight = this.names.indexOf(JobColumn.WEIGHT.name());
    deadline = this.names.indexOf(JobColumn.DEADLINE.name());
  }

  /** So that "Cost per hour" and cost_per_hour are one name. */
  static String normalised(String name) {
    return TableReader.asKey(name.toLowerCase(Locale.ROOT));
  }

  /** The columns that can be read. */
  public List<String> usable() {
    return names.stream().filter(name -> !problems.containsKey(name)).toList();
  }

  /** For each of the others, a sentence that names the file and the line. */
  public Map<String, String> problems() {
    return Collections.unmodifiableMap(problems);
  }

  public boolean has(JobColumn column) {
    return names.contains(column.name()) && !problems.containsKey(column.name());
  }

  /** Throws an {@link InputException} that says why, unless the column can be read. */
  public int indexOf(JobColumn column) {
    requireSound(names.indexOf(column.name()));
    if (!names.contains(column.name())) {
      throw new InputException(
          "The jobs have no column named %s. %s."
              .formatted(
                  column.name(),
                  usable().isEmpty()
                      ? "They have no further columns of numbers"
                      : "Their further columns are " + String.join(", ", usable())));
    }
    return names.indexOf(column.name());
  }

  /** Half of a column must not pass for all of it. */
  void requireSound(int index) {
    String problem = index < 0 || problems.isEmpty() ? null : problems.get(names.get(index));
    if (problem != null) {
      throw new InputException(problem);
    }
  }

  int size() {
    return names.size();
  }

  /** Only the reader of a file calls this, before any of its jobs is used. */
  void refuse(int index, String problem) {
    problems.putIfAbsent(names.get(index), problem);
  }
}
