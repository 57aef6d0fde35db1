package slotwise.report;

import com.univocity.parsers.csv.CsvWriter;
import com.univocity.parsers.csv.CsvWriterSettings;
import java.io.StringWriter;
import java.io.Writer;
import java.util.List;
import java.util.regex.Pattern;
import slotwise.experiment.kind.ScheduleTable;
import slotwise.experiment.result.Fields;

/** Writes CSV that a spreadsheet opens safely. */
public final class Csv implements ScheduleTable.RowSink {
  private static final Pattern FORMULA =
      Pattern.compile("(?![+-]?\\d+$)\\s*[=+\\-@].*", Pattern.DOTALL);

  private final CsvWriter csv;

  public Csv(Writer out) {
    var settings = new CsvWriterSettings();
    settings.getFormat().setLineSeparator("\n");
    settings.setQuoteEscapingEnabled(true);
    csv = new CsvWriter(out, settings);
  }

  /** Flat rows that all have the same keys, under a header. */
  static String of(List<Fields> rows) {
    var text = new StringWriter();
    var csv = new Csv(text);
    rows.stream().limit(1).forEach(row -> csv.csv.writeRow(row.keySet().toArray()));
    rows.forEach(
        row -> csv.add(row.values().stream().map(cell -> cell == null ? "" : cell).toArray()));
    csv.flush();
    return text.toString();
  }

  /** Puts an apostrophe before text that a spreadsheet would run as a formula. */
  @Override
  public void add(Object... cells) {
    for (int i = 0; i < cells.length; i++) {
      if (cells[i] instanceof String text && isFormula(text)) {
        cells[i] = "'" + text;
      }
    }
    csv.writeRow(cells);
  }

  public void flush() {
    csv.flush();
  }

  /** The first character settles nearly every cell of a long schedule. */
  private static boolean isFormula(String text) {
    return !text.isEmpty()
        && !Character.isLetterOrDigit(text.charAt(0))
        && FORMULA.matcher(text).matches();
  }
}
