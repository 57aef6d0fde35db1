package slotwise.env.workload;

import com.univocity.parsers.common.TextParsingException;
import com.univocity.parsers.csv.CsvParser;
import com.univocity.parsers.csv.CsvParserSettings;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import slotwise.env.InputException;

/**
 * A delimited file as people save it: any common separator, any letter case in the header, empty
 * rows, and titles above the header. Errors name the file, the line and the column.
 */
public final class CsvTable implements AutoCloseable {
  private static final char[] SEPARATORS = {',', ';', '\t', '|'};
  private static final int HEADER_SEARCH_ROWS = 100;

  /** 1.000 is one in some countries and a thousand in others. */
  private static final Pattern AMBIGUOUS_NUMBER = Pattern.compile("[1-9]\\d{0,2}[.,]\\d{3}");

  private final Path path;
  private final CsvParser parser;
  private List<String> header = List.of();
  private @Nullable String[] row = new String[0];

  private CsvTable(Path path, char separator) {
    this.path = path;
    var settings = new CsvParserSettings();
    settings.getFormat().setDelimiter(separator);
    settings.setLineSeparatorDetectionEnabled(true);
    settings.setCommentProcessingEnabled(false);
    settings.setReadInputOnSeparateThread(false);
    settings.trimQuotedValues(true);
    settings.setMaxColumns(4096);
    settings.setMaxCharsPerColumn(1 << 16);
    parser = new CsvParser(settings);
    if (Files.isDirectory(path)) {
      throw new InputException(path + ": this is a folder. Name a CSV file.");
    }
    try {
      parser.beginParsing(Files.newInputStream(path));
    } catch (IOException e) {
      throw InputException.unreadable(path, e);
    }
  }

  /** Opens the file just below the first row that names all the required columns. */
  public static CsvTable open(Path path, List<String> required) {
    List<String> fewestMissing = required;
    for (char separator : SEPARATORS) {
      var table = new CsvTable(path, separator);
      for (int rows = 0; rows < HEADER_SEARCH_ROWS && table.readRow(); rows++) {
        table.header = Arrays.stream(table.row).map(CsvTable::columnName).toList();
        List<String> missing =
            required.stream().filter(name -> !table.header.contains(columnName(name))).toList();
        if (missing.isEmpty()) {
          return table;
        }
        fewestMissing = missing.size() < fewestMissing.size() ? missing : fewestMissing;
      }
      table.close();
    }
    throw new InputException(
        "%s: found no column named %s. The file needs a header row with %s."
            .formatted(path, String.join(" or ", fewestMissing), String.join(", ", required)));
  }

  /** The column's index, or -1 if the header lacks it. */
  public int column(String name) {
    int index = header.indexOf(columnName(name));
    if (index != header.lastIndexOf(columnName(name))) {
      throw error("two columns are named " + name + ". Remove or rename one.");
    }
    return index;
  }

  /** Moves to the next row that is not empty, and returns false at the end of the file. */
  public boolean next() {
    if (!readRow()) {
      return false;
    }
    for (int column = header.size(); column < row.length; column++) {
      if (row[column] != null) {
        throw error(
            "more cells than the header has columns. Quote any value that holds the separator.");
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
    String cell = column >= 0 && column < row.length ? row[column] : null;
    return cell == null ? "" : cell;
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

  public InputException error(String problem) {
    return new InputException(
        path + ", line " + parser.getContext().currentLine() + ": " + problem);
  }

  @Override
  public void close() {
    parser.stopParsing();
  }

  private long spelledNumber(int column, String cell) {
    if (AMBIGUOUS_NUMBER.matcher(cell).matches()) {
      throw error(
          "%s is \"%s\", which could have decimals or a thousands separator. Write it with digits only."
              .formatted(header.get(column), cell));
    }
    return new BigDecimal(cell.replace(',', '.')).longValueExact();
  }

  private boolean readRow() {
    try {
      for (String[] cells = parser.parseNext(); cells != null; cells = parser.parseNext()) {
        for (String cell : cells) {
          if (cell != null) {
            row = cells;
            return true;
          }
        }
      }
      return false;
    } catch (TextParsingException e) {
      throw new InputException(
          "%s, line %d: not readable as CSV. Look for a quote that is never closed."
              .formatted(path, e.getLineIndex() + 1));
    }
  }

  private static String columnName(@Nullable String cell) {
    return cell == null ? "" : cell.toLowerCase(Locale.ROOT);
  }
}
