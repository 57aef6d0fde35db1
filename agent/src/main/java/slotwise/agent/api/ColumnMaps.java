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
    var values =
        new JobValues(
            shared.computeIfAbsent(names, ColumnNames::new),
            arrival,
            names.stream().mapToDouble(columns::get).toArray());
    if (!JobValues.isWeight(values.weight())) {
      throw Misuse.of(
          "A weight is %s, but must be %s.", values.weight(), JobValues.WEIGHTS_IN_WORDS);
    }
    if (values.timeAllowed() < 0) {
      throw Misuse.of(
          "A job that arrives at %d has an earlier deadline. A deadline is a point in time, so add the arrival to one that counts from there.",
          arrival);
    }
    return values;
  }
}
