package slotwise.cli.output;

import static slotwise.cli.output.TextTable.fixed;

import com.google.gson.Gson;
import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import java.io.PrintWriter;
import java.util.List;
import slotwise.env.pipeline.LatencyFit;
import slotwise.env.pipeline.Trace;

/** Prints what a file of measurements or of arrivals holds. */
public final class PipelineInputs {
  private PipelineInputs() {}

  public static void print(Trace trace, Format format, PrintWriter out) {
    var figures = new Figures();
    figures.add("jobs", "Requests", trace.size(), 0);
    figures.add("skipped", "Rows skipped", 0, 0);
    figures.add("spanSeconds", "Span in seconds", trace.spanSeconds(), 3);
    figures.add("meanRate", "Mean requests a second", trace.meanRate(), 3);
    figures.add("peakRate", "Most in one second", trace.peakRate(), 0);
    figures.print(format, out);
  }

  public static void print(List<LatencyFit> fits, Format format, PrintWriter out) {
    var rows = new JsonArray();
    var table = new TextTable();
    table.add("stage", "input size", "points", "ms a batch", "ms a request", "R squared");
    for (LatencyFit fit : fits) {
      JsonObject row = new Gson().toJsonTree(fit).getAsJsonObject();
      row.addProperty("points", fit.points().size());
      rows.add(row);
      table.add(
          fit.stage(),
          fit.inputSize(),
          fixed(fit.points().size(), 0),
          fixed(fit.alphaMs(), 1),
          fixed(fit.betaMs(), 2),
          fixed(fit.rSquared(), 3));
    }
    var json = new JsonObject();
    json.add("fits", rows);
    format.print(out, table::print, () -> json, () -> rows);
  }
}
