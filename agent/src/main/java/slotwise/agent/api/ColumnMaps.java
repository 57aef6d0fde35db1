package slotwise.agent.api;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import slotwise.env.workload.ColumnNames;
import slotwise.env.workload.JobValues;

/** Turns a caller's further numbers about jobs into what a policy reads. */
final class ColumnMaps {
  private final Map<List<String>, ColumnNames> shared = new HashMap<>();

  /** A deadline is on the clock of the arrival. */
  JobValues valuesOf(Map<String, Double> columns, long arrival) {
    if (columns.isEmpty()) {
      return JobValues.NONE;
    }
    List<String> names = columns.keySet().stream().sorted().toList();
    return new JobValues(
        shared.computeIfAbsent(names, ColumnNames::new),
        arrival,
        names.stream().mapToDouble(columns::get).toArray());
  }
}
