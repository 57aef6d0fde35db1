package slotwise.env.workload;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import slotwise.env.InputException;

/**
 * A delimited file as people save it: any common separator, any letter case in the header, empty
 * rows, and titles above the header. Errors name the file, the line and the column.
 */
public final class CsvTable implements AutoCloseable {
  public static final List<Character> SEPARATORS = List.of(',', ';', '\t', '|');
  public static final int HEADER_SEARCH_ROWS = 100;
  public static final String TOO_MANY_CELLS =
      "more cells than the header has columns. Quote any value that holds the separator.";

  private static final Pattern AMBIGUOUS_NUMBER = Pattern.compile("[1-9]\\d{0,2}[.,]\\d{3}");

  private final CsvRows rows;
  private final List<String> header;

  private CsvTable(CsvRows rows, List<String> header) {
    this.rows = rows;
    this.header = header;
  }

  /**
   * Opens the file just below the first row that names all the required columns.
   *
   * @param advice follows the message if there is no such row
   */
  public static CsvTable open(Path path, List<String> required, String advice) {
    List<String> fewestMissing = new ArrayList<>(required);
    Predicate<List<String>> hasAll =
        header -> {
          List<String> missing =
              required.stream().filter(name -> !hasColumn(header, name)).toList();
          if (missing.size() < fewestMissing.size()) {
            fewestMissing.clear();
            fewestMissing.addAll(missing);
          }
          return missing.isEmpty();
        };
    return openBelow(path, hasAll)
        .orElseThrow(
            () ->
                new InputException(
                    "%s: found no column named %s. The file needs a header row with %s.%s"
                        .formatted(
                            path,
                            String.join(" or ", fewestMissing),
                            String.join(", ", required),
                            advice)));
  }

  /** Opens the file just below the first row that names one of these columns, if any does. */
  public static Optional<CsvTable> openWithAny(Path path, List<String> names) {
    return openBelow(path, header -> names.stream().anyMatch(name -> hasColumn(header, name)));
  }

  private static Optional<CsvTable> openBelow(Path path, Predicate<List<String>> isHeader) {
    for (char separator : SEPARATORS) {
      var rows = new CsvRows(path, separator, true);
      for (int row = 0; row < HEADER_SEARCH_ROWS && rows.next(); row++) {
        List<String> header = rows.cells().stream().map(CsvTable::columnName).toList();
        if (isHeader.test(header)) {
          return Optional.of(new CsvTable(rows, header));
        }
      }
      rows.close();
    }
    return Optional.empty();
  }

  /** The column's index, or -1 if the header lacks it. */
  public int column(String name) {
    List<String> names = header.contains(columnName(name)) ? header : asKeys(header);
    int index = names.indexOf(columnName(name));
    if (index != names.lastIndexOf(columnName(name))) {
      throw error("two columns are named " + name + ". Remove or rename one.");
    }
    return index;
  }

  /** Moves to the next row that is not empty, and returns false at the end of the file. */
  public boolean next() {
    if (!rows.next()) {
      return false;
    }
    for (int column = header.size(); column < rows.cells().size(); column++) {
      if (!textOrEmpty(column).isEmpty()) {
        throw error(TOO_MANY_CELLS);
      }
    }
    return true;
  }

  public String text(int column) {
    String cell = textOrEmpty(column);
    if (cell.isEmpty()) {
      throw error(header.get(column) + " is empty. Fill it in or remove the row.");
    }
    return cell;
  }

  /** As {@link #text}, for a cell that may be empty or a column that may be missing. */
  public String textOrEmpty(int column) {
    return column >= 0 && column < rows.cells().size() ? rows.cells().get(column) : "";
  }

  /** Reads a whole number, which a spreadsheet may have written as 3.0, 3,00 or 3E+2. */
  public long wholeNumber(int column, long min, long max) {
    String cell = text(column);
    try {
      long value =
          cell.chars().allMatch(Character::isDigit)
              ? Long.parseLong(cell)
              : spelledNumber(column, cell);
      if (value >= min && value <= max) {
        return value;
      }
    } catch (NumberFormatException | ArithmeticException expected) {
      // Gets the same message as a number out of range.
    }
    throw error(
        "%s is \"%s\", but must be a whole number from %d to %d."
            .formatted(header.get(column), cell, min, max));
  }

  /** As {@link #text}, with lookalikes such as full-width digits made plain, so that ids match. */
  public String id(int column) {
    return java.text.Normalizer.normalize(text(column), java.text.Normalizer.Form.NFKC);
  }

  public InputException error(String problem) {
    return rows.error(problem);
  }

  @Override
  public void close() {
    rows.close();
  }

  /** 1.000 is one in some countries and a thousand in others. */
  public static boolean isAmbiguous(String number) {
    return AMBIGUOUS_NUMBER.matcher(number).matches();
  }

  public static String ambiguity(String column, String number) {
    return "%s is \"%s\", which could have decimals or a thousands separator. Write it with digits only."
        .formatted(column, number);
  }

  private long spelledNumber(int column, String cell) {
    if (isAmbiguous(cell)) {
      throw error(ambiguity(header.get(column), cell));
    }
    return new BigDecimal(cell.replace(',', '.')).longValueExact();
  }

  private static boolean hasColumn(List<String> header, String name) {
    return header.contains(columnName(name)) || asKeys(header).contains(columnName(name));
  }

  /** So that "latency (ms)" names the column latency_ms. */
  private static List<String> asKeys(List<String> header) {
    return header.stream()
        .map(name -> name.replaceAll("[ ()\\[\\]-]+", " ").strip().replace(' ', '_'))
        .toList();
  }

  private static String columnName(String cell) {
    return cell.toLowerCase(Locale.ROOT);
  }
}
