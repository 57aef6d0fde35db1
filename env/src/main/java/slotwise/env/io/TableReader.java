package slotwise.env.io;

import java.nio.file.Path;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.Set;
import java.util.regex.Pattern;
import slotwise.env.InputException;

/**
 * Reads a user's table row by row. A subclass only cuts the file into cells. This class finds
 * columns and reads cells, with errors that name the file, the line and the column.
 */
public abstract class TableReader implements AutoCloseable {
  private static final Pattern WORD_BREAK = Pattern.compile("[ ()\\[\\]-]+");
  private static final int LONGEST_QUOTE = 40;
  private static final Set<String> UNKNOWN_WORDS =
      Set.of(
          "unknown none null na n/a nan nat - unlimited partition_limit invalid infinity"
              .split(" ", -1));

  private final Path path;
  private final boolean pointIsDecimal;
  private List<String> header = List.of();
  private List<String> cells = List.of();
  private boolean rowIsPutBack;

  /** With {@code pointIsDecimal}, 1.250 has decimals. Otherwise it could also be a thousand. */
  protected TableReader(Path path, boolean pointIsDecimal) {
    this.path = path;
    this.pointIsDecimal = pointIsDecimal;
  }

  /** A table that regroups the cells of another. */
  protected TableReader(TableReader source) {
    this(source.path, source.pointIsDecimal);
    header = source.header;
  }

  /** The cells of the next row that is not empty, or no cells at the end of the file. */
  protected abstract List<String> readRow();

  /** The line of the current row, counted from 1. */
  public abstract long line();

  @Override
  public abstract void close();

  /** What stands between cells, or nothing if no text does. */
  public String separator() {
    return "";
  }

  public Path path() {
    return path;
  }

  /** The columns' names in lower case, or none if the table has no header. */
  public List<String> header() {
    return header;
  }

  public void setHeader(List<String> names) {
    header = names.stream().map(name -> name.toLowerCase(Locale.ROOT)).toList();
  }

  public boolean hasColumn(String name) {
    String wanted = name.toLowerCase(Locale.ROOT);
    return header.contains(wanted) || headerAsKeys().contains(wanted);
  }

  /** The column's index, or -1 if the header lacks it. */
  public int column(String name) {
    String wanted = name.toLowerCase(Locale.ROOT);
    List<String> names = header.contains(wanted) ? header : headerAsKeys();
    if (names.indexOf(wanted) != names.lastIndexOf(wanted)) {
      throw error("two columns are named " + name + ". Remove or rename one.");
    }
    return names.indexOf(wanted);
  }

  /** Moves to the next row, and returns false at the end of the file. */
  public boolean next() {
    cells = rowIsPutBack ? cells : readRow();
    rowIsPutBack = false;
    return !cells.isEmpty();
  }

  /** Makes {@link #next} give the current row again. */
  public void putBack() {
    rowIsPutBack = true;
  }

  /** The current row, which is valid until the next one is read. */
  public List<String> cells() {
    return cells;
  }

  /** Refuses a row that has text beyond the header's last column. */
  public void refuseExtraCells() {
    for (int column = header.size(); column < cells.size(); column++) {
      if (!cells.get(column).isEmpty()) {
        throw error(
            "more cells than the header has columns. Quote any value that holds the separator.");
      }
    }
  }

  /** A cell's text, which is empty if the row or the file lacks the column. */
  public String text(int column) {
    return column >= 0 && column < cells.size() ? cells.get(column) : "";
  }

  /** Whether a cell is empty, or says in a word that it has no value. */
  public static boolean isUnknown(String cell) {
    return cell.isEmpty()
        || (!Character.isDigit(cell.charAt(0))
            && UNKNOWN_WORDS.contains(cell.toLowerCase(Locale.ROOT)));
  }

  /** So that "latency (ms)" names the column latency_ms. */
  public static String asKey(String name) {
    return WORD_BREAK.matcher(name).replaceAll(" ").strip().replace(' ', '_');
  }

  public String requiredText(int column) {
    if (text(column).isEmpty()) {
      throw error(name(column) + " is empty. Fill it in or remove the row.");
    }
    return text(column);
  }

  /** A required cell with lookalikes such as full-width digits made plain, so that ids match. */
  public String id(int column) {
    return Normalizer.normalize(requiredText(column), Normalizer.Form.NFKC);
  }

  /** A number with a decimal point or comma, or empty if the cell holds something else. */
  public OptionalDouble number(int column) {
    OptionalDouble plain =
        NumberParser.parse(withDecimalPoint(column, text(column), pointIsDecimal));
    return plain.isPresent()
        ? plain
        : NumberParser.parse(NumberParser.ungrouped(text(column)).replace(',', '.'));
  }

  /** A whole number, which a spreadsheet may have written as 3.0, 3,00 or 3E+2. */
  public long wholeNumber(int column, long min, long max) {
    OptionalLong number =
        NumberParser.parseWhole(withDecimalPoint(column, requiredText(column), false));
    if (number.isEmpty() || number.getAsLong() < min || number.getAsLong() > max) {
      throw notA(column, "a whole number from %d to %d".formatted(min, max));
    }
    return number.getAsLong();
  }

  /** The error for a cell that holds something other than what is expected. */
  public InputException notA(int column, String expected) {
    return error(
        "%s is \"%s\", but must be %s.".formatted(name(column), quote(text(column)), expected));
  }

  /** A user's text, made short and safe to show in a message. */
  public static String quote(String text) {
    String shown = text.length() > LONGEST_QUOTE ? text.substring(0, LONGEST_QUOTE) + "..." : text;
    return shown.replaceAll("\\p{Cc}", "?");
  }

  /** The error for a row that lacks cells. If it is the last row, the file was cut short. */
  public InputException shortRow(String problem, String problemIfLast) {
    long line = line();
    return errorAt(line, next() ? problem : problemIfLast);
  }

  public InputException error(String problem) {
    return errorAt(line(), problem);
  }

  InputException errorAt(long line, String problem) {
    return new InputException(path + ", line " + line + ": " + problem);
  }

  InputException ambiguous(String column, String number) {
    return error(
        "%s is \"%s\", which could have decimals or a thousands separator. Write it with digits only."
            .formatted(column, number));
  }

  private String withDecimalPoint(int column, String cell, boolean trustsPoint) {
    boolean markIsDoubtful = cell.contains(",") || (!trustsPoint && cell.contains("."));
    if (markIsDoubtful && NumberParser.isAmbiguous(cell)) {
      throw ambiguous(name(column), cell);
    }
    return cell.replace(',', '.');
  }

  private String name(int column) {
    return column < header.size() ? quote(header.get(column)) : "field " + (column + 1);
  }

  private List<String> headerAsKeys() {
    return header.stream().map(TableReader::asKey).toList();
  }
}
