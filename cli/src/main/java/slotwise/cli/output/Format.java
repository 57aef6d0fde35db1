package slotwise.cli.output;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import java.io.PrintWriter;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** How results are printed. */
public enum Format {
  TABLE,
  JSON,
  CSV;

  /** Makes and prints only the form that this format names. The rows are flat objects. */
  public void print(
      PrintWriter out,
      Consumer<PrintWriter> table,
      Supplier<JsonObject> json,
      Supplier<JsonArray> rows) {
    switch (this) {
      case TABLE -> table.accept(out);
      case JSON -> out.print(Json.text(json.get()));
      case CSV -> Csv.print(rows.get(), out);
    }
    out.flush();
  }

  /** For a result whose CSV is its JSON, flattened to one row. */
  void print(PrintWriter out, Consumer<PrintWriter> table, Supplier<JsonObject> json) {
    print(
        out,
        table,
        json,
        () -> {
          var rows = new JsonArray();
          rows.add(Json.flattened(json.get()));
          return rows;
        });
  }
}
