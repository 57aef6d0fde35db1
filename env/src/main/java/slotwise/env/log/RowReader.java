package slotwise.env.log;

import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Function;
import slotwise.env.io.TableReader;

/** What the readers of all formats share: the loop over rows, and cells that hold numbers. */
abstract class RowReader {
  /** The value of a cell that is empty or says that it is unknown. */
  static final double UNKNOWN = -1;

  private record Run(String id, double submit, double start) {}

  final TableReader table;
  final JobLog log;
  private final Set<Run> seen = new HashSet<>();

  RowReader(TableReader table, LogOptions.Format format) {
    this.table = table;
    log = new JobLog(table.path(), format);
  }

  /** Fills in the job from the current row, or says why the row is not a job. */
  abstract Optional<SkipReason> readRow(LoggedJob job);

  /** Known once the rows have been read. */
  abstract ColumnUse columns();

  JobLog readAll() {
    var job = new LoggedJob();
    try (table) {
      while (table.next()) {
        readRow(job).ifPresentOrElse(log::skip, () -> log.add(job, table::error));
      }
    }
    log.describe(columns());
    return log;
  }

  /** A job that spans two exports is in both. One that was requeued has another start. */
  final Optional<SkipReason> unlessRepeated(LoggedJob job) {
    return seen.add(new Run(job.id, job.submit, job.start))
        ? Optional.empty()
        : Optional.of(SkipReason.DUPLICATE);
  }

  /** Refuses a row that has fewer cells than this. */
  final void requireCells(int count, String expected) {
    if (table.cells().size() < count) {
      String counts = "%d cells, but %s".formatted(table.cells().size(), expected);
      throw table.shortRow(
          counts + ". Complete or remove the row.",
          counts + ", so the file is cut short. Copy it again, or remove the row.");
    }
  }

  final double number(int column) {
    return numberOr(column, "a number", cell -> OptionalDouble.empty());
  }

  /** A cell that is unknown, a plain number, or in the other spelling, such as 16G. */
  final double numberOr(
      int column, String expected, Function<String, OptionalDouble> otherSpelling) {
    String cell = table.text(column);
    if (TableReader.isUnknown(cell)) {
      return UNKNOWN;
    }
    OptionalDouble number = cell.indexOf(':') < 0 ? table.number(column) : OptionalDouble.empty();
    return number.isPresent()
        ? number.getAsDouble()
        : otherSpelling.apply(cell).orElseThrow(() -> table.notA(column, expected));
  }

  /** The value in a pair such as walltime=01:00:00, which may be absent. */
  final double attribute(
      Map<String, String> pairs, String name, Function<String, OptionalDouble> parse) {
    String value = pairs.getOrDefault(name, "");
    return TableReader.isUnknown(value)
        ? UNKNOWN
        : parse
            .apply(value)
            .orElseThrow(
                () ->
                    table.error(
                        "%s is \"%s\", which cannot be read. Mend or remove the row."
                            .formatted(name, TableReader.quote(value))));
  }
}
