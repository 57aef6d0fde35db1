package slotwise.experiment.kind;

import java.util.List;

/**
 * Turns schedules into rows of text and numbers, in the workload's own ids and times.
 *
 * @param <R> the schedule of one episode
 */
public interface ScheduleTable<R> {
  /** The columns that every kind begins with. */
  List<String> COMMON = List.of("policy", "jobset", "job", "machine", "arrival", "start", "finish");

  /** Takes one row's cells. */
  @FunctionalInterface
  interface RowSink {
    void add(Object... cells);
  }

  default List<String> header() {
    return COMMON;
  }

  void addRows(String policy, List<R> schedules, RowSink rows);
}
