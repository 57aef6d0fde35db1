package slotwise.env.workload;

import com.univocity.parsers.common.TextParsingException;
import com.univocity.parsers.csv.CsvParser;
import com.univocity.parsers.csv.CsvParserSettings;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import slotwise.env.InputException;

/** The rows of a delimited file that are not empty, with one separator. Empty cells are "". */
public final class CsvRows implements AutoCloseable {
  private final Path path;
  private final char separator;
  private final CsvParser parser;
  private List<String> cells = List.of();
  private long line;

  /** Without {@code quotes}, a quotation mark is a character like any other. */
  public CsvRows(Path path, char separator, boolean quotes) {
    this.path = path;
    this.separator = separator;
    var settings = new CsvParserSettings();
    settings.getFormat().setDelimiter(separator);
    settings.getFormat().setQuote(quotes ? '"' : '\0');
    settings.getFormat().setLineSeparator("\n");
    settings.setCommentProcessingEnabled(false);
    settings.setReadInputOnSeparateThread(false);
    settings.trimQuotedValues(true);
    settings.setNullValue("");
    settings.setEmptyValue("");
    settings.setMaxColumns(4096);
    settings.setMaxCharsPerColumn(1 << 16);
    parser = new CsvParser(settings);
    try {
      parser.beginParsing(new InputText(path));
    } catch (TextParsingException e) {
      throw failure(e);
    }
  }

  /** Moves to the next row, and returns false at the end of the file. */
  public boolean next() {
    try {
      for (String[] row = parser.parseNext(); row != null; row = parser.parseNext()) {
        for (String cell : row) {
          if (!cell.isEmpty()) {
            cells = Arrays.asList(row);
            line = parser.getContext().currentLine();
            return true;
          }
        }
      }
      return false;
    } catch (TextParsingException e) {
      throw failure(e);
    }
  }

  public List<String> cells() {
    return cells;
  }

  public char separator() {
    return separator;
  }

  public InputException error(String problem) {
    return new InputException(path + ", line " + line + ": " + problem);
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
    return new InputException(
        "%s, line %d: not readable as CSV. Look for a quote that is never closed."
            .formatted(path, e.getLineIndex() + 1));
  }
}
