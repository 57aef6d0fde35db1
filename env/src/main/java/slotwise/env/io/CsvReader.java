package slotwise.env.io;

import com.univocity.parsers.common.TextParsingException;
import com.univocity.parsers.csv.CsvParser;
import com.univocity.parsers.csv.CsvParserSettings;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import slotwise.env.InputException;

/**
 * Reads a delimited table as people save it: with any common separator, any letter case in the
 * header, empty rows, and titles above the header.
 */
public final class CsvReader extends TableReader {
  /** How cells are written. Without {@code quotes}, a quotation mark is a plain character. */
  public record Dialect(String separator, boolean quotes) {
    public static final Dialect COMMAS = new Dialect(",", true);
    public static final Dialect SEMICOLONS = new Dialect(";", true);
    public static final Dialect TABS = new Dialect("\t", true);
    public static final Dialect BARS = new Dialect("|", true);
  }

  private static final List<Dialect> USUAL_DIALECTS =
      List.of(Dialect.COMMAS, Dialect.SEMICOLONS, Dialect.TABS, Dialect.BARS);
  private static final int HEADER_SEARCH_ROWS = 100;

  private final CsvParser parser;
  private final String separator;

  /** Opens the file above its first row, with no header. */
  public CsvReader(Path path, Dialect dialect) {
    this(path, dialect, StandardCharsets.UTF_8, 1 << 16);
  }

  private CsvReader(Path path, Dialect dialect, Charset charset, int longestCell) {
    // Semicolons separate cells in the countries where a point may separate thousands.
    super(path, !dialect.equals(Dialect.SEMICOLONS));
    separator = dialect.separator();
    var settings = new CsvParserSettings();
    settings.getFormat().setDelimiter(dialect.separator());
    settings.getFormat().setQuote(dialect.quotes() ? '"' : '\0');
    settings.getFormat().setLineSeparator("\n");
    settings.setCommentProcessingEnabled(false);
    settings.setReadInputOnSeparateThread(false);
    settings.trimQuotedValues(true);
    settings.setNullValue("");
    settings.setEmptyValue("");
    settings.setMaxColumns(longestCell / 16);
    settings.setMaxCharsPerColumn(longestCell);
    parser = new CsvParser(settings);
    try {
      parser.beginParsing(new InputText(path, charset));
    } catch (TextParsingException e) {
      throw failure(e);
    }
  }

  /**
   * Opens a scheduler's own records. One may list thousands of hosts, and hold a user's command as
   * raw bytes, so each byte is read as one character.
   */
  public static CsvReader ofRecords(Path path, Dialect dialect) {
    return new CsvReader(path, dialect, StandardCharsets.ISO_8859_1, 1 << 21);
  }

  /** Tries each of the first rows as the header, in each dialect, until one is accepted. */
  public static Optional<TableReader> findHeader(
      Path path, List<Dialect> dialects, Predicate<TableReader> accepts) {
    for (Dialect dialect : dialects) {
      var table = new CsvReader(path, dialect);
      for (int row = 0; row < HEADER_SEARCH_ROWS && table.next(); row++) {
        table.setHeader(table.cells());
        if (accepts.test(table)) {
          return Optional.of(table);
        }
      }
      table.close();
    }
    return Optional.empty();
  }

  /** Opens the file below the first row that names one of these columns, if any does. */
  public static Optional<TableReader> withAnyColumn(Path path, List<String> names) {
    return findHeader(path, USUAL_DIALECTS, table -> names.stream().anyMatch(table::hasColumn));
  }

  /** Opens the file below the first row that names all these columns, or refuses it with advice. */
  public static TableReader withColumns(Path path, List<String> names, String advice) {
    List<List<String>> missingByRow = new ArrayList<>(List.of(names));
    Predicate<TableReader> hasAll =
        table -> {
          List<String> missing = names.stream().filter(name -> !table.hasColumn(name)).toList();
          missingByRow.add(missing);
          return missing.isEmpty();
        };
    Optional<TableReader> found = findHeader(path, USUAL_DIALECTS, hasAll);
    if (found.isEmpty()) {
      List<String> fewest = Collections.min(missingByRow, Comparator.comparingInt(List::size));
      throw new InputException(
          "%s: found no column named %s. The file needs a header row with %s.%s"
              .formatted(path, String.join(" or ", fewest), String.join(", ", names), advice));
    }
    return found.get();
  }

  @Override
  protected List<String> readRow() {
    try {
      for (String[] row = parser.parseNext(); row != null; row = parser.parseNext()) {
        for (String cell : row) {
          if (!cell.isEmpty()) {
            return Arrays.asList(row);
          }
        }
      }
      return List.of();
    } catch (TextParsingException e) {
      throw failure(e);
    }
  }

  @Override
  public String separator() {
    return separator;
  }

  @Override
  public long line() {
    return parser.getContext().currentLine();
  }

  @Override
  public void close() {
    parser.stopParsing();
  }

  private InputException failure(TextParsingException e) {
    for (Throwable cause = e; cause != null; cause = cause.getCause()) {
      if (cause instanceof InputException explained) {
        return explained;
      }
    }
    return errorAt(
        e.getLineIndex() + 1, "not readable as CSV. Look for a quote that is never closed.");
  }
}
