package slotwise.cli.output;

import static slotwise.cli.output.TextTable.fixed;

import com.google.gson.Gson;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import slotwise.env.hpc.PreparedLog;
import slotwise.env.log.Resource;
import slotwise.eval.Comparison;
import slotwise.eval.Comparison.Result;
import slotwise.eval.LogFigures;
import slotwise.eval.LogFigures.SizeClass;
import slotwise.eval.LogFigures.Summary;
import slotwise.eval.LogReport;
import slotwise.eval.Ranking;

/** The findings of a comparison on a log. */
public record LogFindings(Comparison comparison, LogReport report) implements Findings {
  @Override
  public Ranking ranking() {
    return comparison.ranking();
  }

  @Override
  public List<String> verdict() {
    return LogVerdict.of(comparison, report);
  }

  private static void addFields(LogFigures figures, JsonObject row) {
    addFields(figures.all(), row);
    var classes = new JsonArray();
    for (SizeClass sizeClass : figures.sizeClasses()) {
      var json = new JsonObject();
      json.addProperty("processors", label(sizeClass));
      addFields(sizeClass.summary(), json);
      classes.add(json);
    }
    row.add("sizeClasses", classes);
  }

  private static void addFields(Summary summary, JsonObject json) {
    json.addProperty("jobs", summary.jobs());
    json.addProperty("meanBoundedSlowdown", summary.meanBoundedSlowdown());
    RankingOutput.addEnds("meanBoundedSlowdown", summary.interval(), json);
    json.addProperty("p99BoundedSlowdown", summary.p99BoundedSlowdown());
    json.addProperty("meanWait", summary.meanWait());
    json.addProperty("maxWait", summary.maxWait());
  }

  @Override
  public JsonObject toJson() {
    JsonObject json =
        new ClusterFindings(comparison).toJson((result, row) -> addFields(report.of(result), row));
    json.addProperty("jobsOnTrueRunTimes", report.replay().jobsOnTrueRunTimes());
    json.add("skippedByReason", LogSummary.byReason(report.replay().skipped()));
    json.add("notes", new Gson().toJsonTree(notes(report.replay())));
    json.add("verdict", new Gson().toJsonTree(verdict()));
    return json;
  }

  @Override
  public List<Sheet> sheets() {
    List<Result> ranked = comparison.ranked();
    String processor = report.replay().cluster().resources().get(0).toUpperCase(Locale.ROOT);
    return List.of(
        new Sheet("Figures", 2, overall(report, ranked)),
        new Sheet(
            "Mean bounded slowdown (longest wait in hours) by the job's " + processor + "s",
            2,
            bySize(report, ranked)));
  }

  @Override
  public List<String> notes() {
    return Stream.concat(Stream.of(extent()), notes(report.replay()).stream()).toList();
  }

  private String extent() {
    int replayed = comparison.results().get(0).metrics().jobs();
    int usable = report.replay().jobs().size();
    String all = usable == 1 ? "" : "All ";
    return (replayed == usable ? all : "The last " + fixed(replayed, 0) + " of ")
        + TextTable.count(usable, "job")
        + ", replayed from an empty cluster without a break.";
  }

  @Override
  public void printTable(PrintWriter out) {
    List<Sheet> sheets = sheets();
    sheets.get(0).table().print(out);
    out.println();
    out.println(sheets.get(1).title() + ":");
    sheets.get(1).table().print(out);
    out.println();
    out.println(extent());
    RankingOutput.printSettings(ranking(), out);
    notes(report.replay()).forEach(out::println);
    List<String> verdict = verdict();
    if (!verdict.isEmpty()) {
      out.println();
      verdict.forEach(out::println);
    }
  }

  /** One flat row for each policy. Every policy has the same size classes, so the same keys. */
  @Override
  public JsonArray csvRows() {
    JsonObject json = toJson();
    var rows = new JsonArray();
    for (JsonElement result : json.getAsJsonArray("results")) {
      JsonObject row = result.getAsJsonObject();
      for (JsonElement sizeClass : row.remove("sizeClasses").getAsJsonArray()) {
        String range = sizeClass.getAsJsonObject().remove("processors").getAsString();
        row.add("size" + range.replace(" ", ""), sizeClass);
      }
      row.add("jobsOnTrueRunTimes", json.get("jobsOnTrueRunTimes"));
      rows.add(Json.flattened(row));
    }
    return rows;
  }

  /** What a reader must know to trust the figures. */
  static List<String> notes(PreparedLog replay) {
    List<String> notes = new ArrayList<>();
    if (replay.jobsOnTrueRunTimes() > 0) {
      notes.add(
          "The true run time stands in for the estimate of %s of the log's %s, which flatters every policy."
              .formatted(
                  fixed(replay.jobsOnTrueRunTimes(), 0),
                  TextTable.count(replay.jobs().size(), "job")));
    }
    if (!replay.skipped().isEmpty()) {
      notes.add(
          replay.skipped().entrySet().stream()
              .map(rows -> fixed(rows.getValue(), 0) + " (" + rows.getKey().reason() + ")")
              .collect(Collectors.joining(", ", "Rows skipped: ", ".")));
    }
    if (!replay.unlimited().isEmpty()) {
      notes.add(
          replay.unlimited().stream()
              .map(Resource::key)
              .collect(
                  Collectors.joining(
                      " and ",
                      "The jobs also hold ",
                      ", which this replay does not limit. See cluster.resources and cluster.capacity.")));
    }
    return notes;
  }

  private static TextTable overall(LogReport report, List<Result> ranked) {
    var table = new TextTable();
    table.add("", "bounded slowdown", "", "", "wait (h)", "", "");
    table.add("policy", "mean", "95% interval", "p99", "mean", "longest", "utilisation");
    for (Result result : ranked) {
      Summary all = report.of(result).all();
      table.add(
          result.policy(),
          fixed(all.meanBoundedSlowdown(), 2),
          all.interval()
              .map(interval -> fixed(interval.low(), 1) + " to " + fixed(interval.high(), 1))
              .orElse("-"),
          fixed(all.p99BoundedSlowdown(), 1),
          hours(all.meanWait()),
          hours((double) all.maxWait()),
          fixed(100 * result.metrics().utilisation(), 1) + "%");
    }
    return table;
  }

  private static TextTable bySize(LogReport report, List<Result> ranked) {
    var table = new TextTable();
    table.add("", report.of(ranked.get(0)).sizeClasses(), LogFindings::label);
    table.add(
        "jobs", report.of(ranked.get(0)).sizeClasses(), size -> fixed(size.summary().jobs(), 0));
    for (Result result : ranked) {
      table.add(
          result.policy(),
          report.of(result).sizeClasses(),
          size ->
              fixed(size.summary().meanBoundedSlowdown(), 1)
                  + " ("
                  + hours((double) size.summary().maxWait())
                  + ")");
    }
    return table;
  }

  private static String label(SizeClass sizeClass) {
    return sizeClass.above() == 0 ? "1" : (sizeClass.above() + 1) + " to " + sizeClass.upTo();
  }

  static String hours(double seconds) {
    return fixed(seconds / 3_600, 1);
  }
}
