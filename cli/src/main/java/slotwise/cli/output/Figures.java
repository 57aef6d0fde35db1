package slotwise.cli.output;

import com.google.gson.JsonObject;
import java.io.PrintWriter;

/** Named numbers, printed in any {@link Format}. */
public final class Figures {
  private final JsonObject json = new JsonObject();
  private final TextTable table = new TextTable();

  /** The key is for programs and the label for people. Only the table is rounded. */
  public void add(String key, String label, Number value, int decimals) {
    json.addProperty(key, value);
    table.add(label, TextTable.fixed(value.doubleValue(), decimals));
  }

  public void print(Format format, PrintWriter out) {
    format.print(out, table::print, () -> json);
  }
}
