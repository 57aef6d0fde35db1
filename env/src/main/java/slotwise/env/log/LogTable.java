package slotwise.env.log;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Function;
import slotwise.env.InputException;
import slotwise.env.io.NumberParser;
import slotwise.env.io.Timestamps;
import slotwise.env.log.LogOptions.Format;
import slotwise.env.workload.CsvRows;
import slotwise.env.workload.CsvTable;

/** A delimited log below its header, with readers for its cells whose errors name the place. */
final class LogTable implements AutoCloseable {
  /** What a reader gives for a cell that is empty or says that the value is unknown. */
  static final double UNKNOWN = -1;

  private static final Set<String> UNKNOWN_WORDS =
      Set.of(
          "",
          "unknown",
          "none",
          "null",
          "na",
          "n/a",
          "nan",
          "nat",
          "-",
          "unlimited",
          "partition_limit",
          "invalid");

  private static final int FIRST_DAY_NUMBER = 32_874; // 1990
  private static final int LAST_DAY_NUMBER = 54_789; // 2050

  private final Path path;
  private final CsvRows rows;
  private final List<String> header;
  private final boolean isSacct;
  private final Timestamps.Order dates;
  private final Function<String, InputException> errors = this::error;
  private final DoubleSummaryStatistics times = new DoubleSummaryStatistics();
  private boolean timesHaveFractions;
  private boolean rowIsPending;
  private List<String> cells = List.of();

  private LogTable(
      Path path, CsvRows rows, List<String> names, boolean hasHeaderRow, LogOptions options) {
    this.path = path;
    this.rows = rows;
    header = normalised(names);
    isSacct = isSacct(header, options);
    dates = options.dates();
    rowIsPending = !hasHeaderRow;
  }

  /** Finds the separator and the header: the first row that names the columns a job needs. */
  static LogTable open(Path path, LogOptions options) {
    List<String> closest = List.of();
    for (char separator : CsvTable.SEPARATORS) {
      // sacct quotes nothing, so a job's name may begin with a quotation mark.
      for (boolean quotes : separator == '|' ? List.of(false, true) : List.of(true)) {
        var rows = new CsvRows(path, separator, quotes);
        for (int row = 0; row < CsvTable.HEADER_SEARCH_ROWS && rows.next(); row++) {
          List<String> cells = rows.cells();
          List<String> given =
              options.header().isEmpty() ? SacctReader.knownLayout(cells) : options.header();
          boolean hasHeaderRow = given.isEmpty();
          List<String> names = normalised(hasHeaderRow ? cells : given);
          if ((hasHeaderRow || cells.size() > names.size() / 2)
              && whatIsMissing(names, options).isEmpty()) {
            return new LogTable(path, rows, names, hasHeaderRow, options);
          }
          closest = recognised(names, options) > recognised(closest, options) ? names : closest;
        }
        rows.close();
      }
    }
    throw new InputException(
        path
            + ": "
            + whatIsMissing(closest, options)
                .orElse("no row has the columns that log.header names. Check that key."));
  }

  private static Optional<String> whatIsMissing(List<String> header, LogOptions options) {
    return isSacct(header, options)
        ? SacctReader.whatIsMissing(header)
        : MappedCsvReader.whatIsMissing(header, options);
  }

  private static long recognised(List<String> header, LogOptions options) {
    return isSacct(header, options)
        ? header.size()
        : MappedCsvReader.mapping(header, options).size();
  }

  private static boolean isSacct(List<String> header, LogOptions options) {
    return options.format() == Format.SACCT
        || (options.format() == Format.AUTO
            && options.columns().isEmpty()
            && SacctReader.recognises(header));
  }

  /**
   * Column names match whatever their letter case, and whether words are joined by _, - or a space.
   */
  static String normalised(String name) {
    return name.toLowerCase(Locale.ROOT).replace(' ', '_').replace('-', '_');
  }

  private static List<String> normalised(List<String> names) {
    return names.stream().map(LogTable::normalised).toList();
  }

  Path path() {
    return path;
  }

  boolean isSacct() {
    return isSacct;
  }

  List<String> header() {
    return header;
  }

  /** The index of the first of these columns that the file has, or -1. */
  int column(String... names) {
    for (String name : names) {
      int index = header.indexOf(normalised(name));
      if (index != header.lastIndexOf(normalised(name))) {
        throw error("two columns are named " + name + ". Remove or rename one.");
      }
      if (index >= 0) {
        return index;
      }
    }
    return -1;
  }

  /** Moves to the next row, which has at least the header's cells, and returns false at the end. */
  boolean next() {
    if (!rowIsPending && !rows.next()) {
      return false;
    }
    rowIsPending = false;
    cells = rows.cells();
    if (cells.size() < header.size()) {
      String counts =
          "%d cells, but the header has %d columns".formatted(cells.size(), header.size());
      InputException tooFew = error(counts + ". Complete or remove the row.");
      InputException cut =
          error(counts + ", so the file is cut short. Copy it again, or remove the row.");
      throw rows.next() ? tooFew : cut;
    }
    return true;
  }

  /** Whether the row is the header again, as where files were joined. */
  boolean repeatsHeader() {
    return cells.size() == header.size()
        && normalised(cells.get(cells.size() / 2)).equals(header.get(cells.size() / 2))
        && normalised(cells).equals(header);
  }

  /** How many more cells the row has than the header has columns. */
  int surplus() {
    return cells.size() - header.size();
  }

  /** Drops the pieces of a cell that held the separator. */
  void dropCellsAfter(int column, int count) {
    cells = new ArrayList<>(cells);
    cells.subList(column + 1, column + 1 + count).clear();
  }

  void refuseSurplus() {
    if (!cells.subList(header.size(), cells.size()).stream().allMatch(String::isEmpty)) {
      throw error(CsvTable.TOO_MANY_CELLS);
    }
  }

  /** "" for a column that the file lacks. */
  String text(int column) {
    return column < 0 ? "" : cells.get(column);
  }

  double number(int column) {
    return numberOr(column, "a number", cell -> OptionalDouble.empty());
  }

  double duration(int column) {
    return numberOr(column, "seconds or [D-]HH:MM:SS", NumberParser::clock);
  }

  double timestamp(int column) {
    double time =
        numberOr(
            column,
            "seconds or a date such as 2024-01-31T09:30:00",
            cell -> Timestamps.parse(cell, dates, errors));
    if (time >= 0) {
      times.accept(time);
      timesHaveFractions |= time % 1 != 0;
    }
    return time;
  }

  /** Whether every time so far could be a spreadsheet's count of days, such as 45352.42. */
  boolean timesResembleDayNumbers() {
    return timesHaveFractions
        && times.getMin() >= FIRST_DAY_NUMBER
        && times.getMax() <= LAST_DAY_NUMBER;
  }

  double mebibytes(int column) {
    return numberOr(column, "MiB or a size such as 16G", NumberParser::mebibytes);
  }

  InputException notA(int column, String expected) {
    return error(
        "%s is %s, but must be %s."
            .formatted(header.get(column), NumberParser.quoted(text(column)), expected));
  }

  InputException error(String problem) {
    return rows.error(problem);
  }

  private double numberOr(
      int column, String expected, Function<String, OptionalDouble> otherSpelling) {
    String cell = text(column);
    if (UNKNOWN_WORDS.contains(cell.toLowerCase(Locale.ROOT))) {
      return UNKNOWN;
    }
    // Where a comma or a bar separates cells, the point is the decimal mark.
    boolean pointIsDecimal = rows.separator() != ';' && cell.indexOf(',') < 0;
    if (!pointIsDecimal && CsvTable.isAmbiguous(cell)) {
      throw error(CsvTable.ambiguity(header.get(column), cell));
    }
    OptionalDouble number = NumberParser.decimal(cell.replace(',', '.'));
    return number.isPresent()
        ? number.getAsDouble()
        : otherSpelling.apply(cell).orElseThrow(() -> notA(column, expected));
  }

  @Override
  public void close() {
    rows.close();
  }
}
