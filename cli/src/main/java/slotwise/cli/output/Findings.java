package slotwise.cli.output;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import java.io.PrintWriter;
import java.util.List;
import java.util.Optional;
import slotwise.eval.Ranking;
import slotwise.eval.optimum.OptimumBound;

/** What a comparison found, in any environment, ready to be shown. */
public interface Findings {
  /** A table whose first {@code headerRows} rows name its columns. */
  record Sheet(String title, int headerRows, TextTable table) {}

  Ranking ranking();

  /** The tables that {@link #printTable} prints, for a page. */
  List<Sheet> sheets();

  /** The best that any policy could do, if it was asked for. */
  default Optional<OptimumBound> limit() {
    return Optional.empty();
  }

  /** What a reader must know to trust the figures. */
  List<String> notes();

  /** Sentences on how each learned policy did. There are none unless one met a rule. */
  List<String> verdict();

  /** Holds "objective", "bestBaseline" and one object for each policy under "results". */
  JsonObject toJson();

  /** One flat object for each policy. */
  JsonArray csvRows();

  void printTable(PrintWriter out);

  default void print(Format format, PrintWriter out) {
    format.print(out, this::printTable, this::toJson, this::csvRows);
  }
}
