package slotwise.env.log;

import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import slotwise.env.InputException;
import slotwise.env.io.TableReader;
import slotwise.env.io.Timestamps;

/** What the readers of logs with named columns share: the loop over rows, and cells with units. */
abstract class NamedColumnReader {
  /** The value of a cell that is empty or says that it is unknown. */
  static final double UNKNOWN = -1;

  private static final Set<String> UNKNOWN_WORDS =
      Set.of("unknown none null na n/a nan nat - unlimited partition_limit invalid".split(" ", -1));
  private static final int FIRST_DAY_NUMBER = 32_874; // 1990
  private static final int LAST_DAY_NUMBER = 54_789; // 2050

  final TableReader table;
  private final LogOptions options;
  private final DoubleSummaryStatistics times = new DoubleSummaryStatistics();
  private boolean timesHaveFractions;

  NamedColumnReader(TableReader table, LogOptions options) {
    this.table = table;
    this.options = options;
  }

  /** Fills in the job from the current row, or says why the row is not a job. */
  abstract Optional<SkipReason> readRow(LoggedJob job);

  /** Deals with any cells that the current row has beyond the header's. */
  void alignCells() {
    table.refuseExtraCells();
  }

  /** Column names match whatever their letter case, and whether _, - or a space joins the words. */
  static String normalised(String name) {
    return name.toLowerCase(Locale.ROOT).replace(' ', '_').replace('-', '_');
  }

  JobLog readAll(LogOptions.Format format) {
    var log = new JobLog(table.path(), format);
    var job = new LoggedJob();
    while (table.next()) {
      refuseMissingCells();
      alignCells();
      Optional<SkipReason> skip =
          repeatsHeader() ? Optional.of(SkipReason.DUPLICATE) : readRow(job);
      skip.ifPresentOrElse(log::skip, () -> log.add(job, table::error));
    }
    // A spreadsheet counts days, so that 45352.42 is a morning in 2024.
    boolean likeDayNumbers =
        timesHaveFractions
            && times.getMin() >= FIRST_DAY_NUMBER
            && times.getMax() <= LAST_DAY_NUMBER;
    if (likeDayNumbers && !options.columns().containsKey(LogField.SUBMIT)) {
      throw new InputException(
          table.path()
              + ": the times could be seconds or a spreadsheet's day numbers. Save them as dates, or say which they are: --set columns.submit=NAME for seconds, and 'NAME * 86400' for days, also for start and end.");
    }
    return log;
  }

  /** The index of the first of these columns that the file has, or -1. */
  final int column(String... names) {
    return Stream.of(names)
        .filter(name -> table.header().contains(normalised(name)))
        .mapToInt(name -> table.column(name.replace(' ', '_').replace('-', '_')))
        .findFirst()
        .orElse(-1);
  }

  double number(int column) {
    return numberOr(column, "a number", cell -> OptionalDouble.empty());
  }

  double timestamp(int column) {
    double time =
        numberOr(
            column,
            "seconds or a date such as 2024-01-31T09:30:00",
            cell -> Timestamps.parse(cell, options.dates(), /* keepsFraction= */ false, table));
    if (time >= 0) {
      times.accept(time);
      timesHaveFractions |= time % 1 != 0;
    }
    return time;
  }

  /** A cell that is unknown, a plain number, or in the other spelling, such as 16G. */
  double numberOr(int column, String expected, Function<String, OptionalDouble> otherSpelling) {
    String cell = table.text(column);
    if (cell.isEmpty() || UNKNOWN_WORDS.contains(cell.toLowerCase(Locale.ROOT))) {
      return UNKNOWN;
    }
    OptionalDouble number = table.number(column);
    return number.isPresent()
        ? number.getAsDouble()
        : otherSpelling.apply(cell).orElseThrow(() -> table.notA(column, expected));
  }

  private void refuseMissingCells() {
    if (table.cells().size() < table.header().size()) {
      String counts =
          "%d cells, but the header has %d columns"
              .formatted(table.cells().size(), table.header().size());
      throw table.shortRow(
          counts + ". Complete or remove the row.",
          counts + ", so the file is cut short. Copy it again, or remove the row.");
    }
  }

  /** Files that were joined have the header again. */
  private boolean repeatsHeader() {
    List<String> header = table.header();
    int column = 0;
    while (column < header.size() && normalised(table.text(column)).equals(header.get(column))) {
      column++;
    }
    return column == table.cells().size();
  }
}
