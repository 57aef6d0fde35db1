package slotwise.cli.output;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.univocity.parsers.csv.CsvWriter;
import com.univocity.parsers.csv.CsvWriterSettings;
import java.io.PrintWriter;
import java.io.Writer;
import java.util.regex.Pattern;

/** CSV that a spreadsheet opens safely. */
public final class Csv {
  private static final Pattern FORMULA =
      Pattern.compile("(?![+-]?\\d+$)\\s*[=+\\-@].*", Pattern.DOTALL);

  private Csv() {}

  static CsvWriter writer(Writer out) {
    var settings = new CsvWriterSettings();
    settings.getFormat().setLineSeparator("\n");
    settings.setQuoteEscapingEnabled(true);
    return new CsvWriter(out, settings);
  }

  /** Puts an apostrophe before text that a spreadsheet would run as a formula. */
  static String asText(String text) {
    return FORMULA.matcher(text).matches() ? "'" + text : text;
  }

  /** Prints flat objects that all have the same keys, one to a row. */
  public static void print(JsonArray rows, PrintWriter out) {
    if (rows.isEmpty()) {
      return;
    }
    CsvWriter csv = writer(out);
    csv.writeRow(rows.get(0).getAsJsonObject().keySet().toArray());
    for (JsonElement row : rows) {
      csv.writeRow(row.getAsJsonObject().asMap().values().stream().map(Csv::cell).toArray());
    }
    csv.flush();
  }

  private static String cell(JsonElement value) {
    if (value.isJsonNull()) {
      return "";
    }
    return value.getAsJsonPrimitive().isString()
        ? asText(value.getAsString())
        : value.getAsString();
  }
}
