package slotwise.cli.output;

import static slotwise.cli.output.TextTable.fixed;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import java.io.PrintWriter;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import slotwise.eval.Ranking;
import slotwise.eval.pipeline.PipelineComparison;
import slotwise.eval.pipeline.PipelineComparison.Result;
import slotwise.eval.pipeline.PipelineMetrics;

/**
 * The findings of a comparison on pipelines.
 *
 * @param speed how many times faster than in their file the requests arrived, or 1
 */
public record PipelineFindings(PipelineComparison comparison, double speed) implements Findings {
  @Override
  public Ranking ranking() {
    return comparison.ranking();
  }

  @Override
  public List<String> verdict() {
    return RankingOutput.verdict(ranking(), "requests");
  }

  @Override
  public JsonObject toJson() {
    var results = new JsonArray();
    comparison.results().forEach(result -> results.add(row(result)));
    var json = new JsonObject();
    json.addProperty("objective", "missRate");
    json.addProperty("episodes", comparison.episodes());
    json.addProperty("arrivalRate", comparison.rate());
    json.addProperty("dropping", comparison.spec().dropping());
    json.addProperty(
        "bestBaseline", ranking().bestBaseline().map(Ranking.Entry::policy).orElse(null));
    json.add("results", results);
    return json;
  }

  private JsonObject row(Result result) {
    Ranking.Entry entry = ranking().entry(result.policy());
    PipelineMetrics metrics = result.metrics();
    JsonObject row = RankingOutput.newRow(entry);
    row.addProperty("jobs", metrics.requests());
    row.addProperty("missRate", metrics.missRate());
    RankingOutput.addEnds("missRate", entry.interval(), row);
    row.addProperty("dropRate", metrics.dropRate());
    row.addProperty("goodput", metrics.goodput());
    row.addProperty("p50LatencyMs", orNull(metrics.p50LatencyMs()));
    row.addProperty("p99LatencyMs", orNull(metrics.p99LatencyMs()));
    row.addProperty("utilisation", metrics.utilisation());
    row.addProperty("instances", metrics.instances());
    row.addProperty("highestLoad", orNull(result.highestLoad()));
    RankingOutput.addInterval("versusBest", entry.versusBest(), row);
    var applications = new JsonObject();
    for (PipelineMetrics.Misses own : metrics.byApplication()) {
      var json = new JsonObject();
      json.addProperty("requests", own.requests());
      json.addProperty("misses", own.misses());
      applications.add(own.application(), json);
    }
    row.add("applications", applications);
    row.addProperty("settings", entry.settings());
    return row;
  }

  private static @Nullable Double orNull(OptionalDouble value) {
    return value.isPresent() ? Double.valueOf(value.getAsDouble()) : null;
  }

  @Override
  public JsonArray csvRows() {
    var rows = new JsonArray();
    comparison.results().forEach(result -> rows.add(Json.flattened(row(result))));
    return rows;
  }

  @Override
  public List<Sheet> sheets() {
    List<Result> ranked = comparison.ranked();
    return List.of(
        new Sheet("Figures", 2, overall(ranked)),
        new Sheet("Misses by application", 1, byApplication(ranked)));
  }

  @Override
  public List<String> notes() {
    List<Result> ranked = comparison.ranked();
    String extent =
        "%s at %s a second%s. Dropping is %s, and a drop is a miss. Latency is of the requests served."
            .formatted(
                TextTable.count(ranked.get(0).metrics().requests(), "request"),
                fixed(comparison.rate(), 1),
                speed == 1 ? "" : ", which is " + fixed(speed, 2) + " times the file's speed",
                comparison.spec().dropping() ? "permitted" : "not permitted");
    Stream<String> unshared =
        ranked.stream()
            .filter(result -> result.metrics().instances() != comparison.spec().instances())
            .map(
                result ->
                    "%s: shares nothing, so it has %s and not %s."
                        .formatted(
                            result.policy(),
                            TextTable.count(result.metrics().instances(), "instance"),
                            fixed(comparison.spec().instances(), 0)));
    return Stream.concat(Stream.of(extent), unshared).toList();
  }

  @Override
  public void printTable(PrintWriter out) {
    for (Sheet sheet : sheets()) {
      sheet.table().print(out);
      out.println();
    }
    notes().forEach(out::println);
    RankingOutput.printSettings(ranking(), out);
    verdict().forEach(out::println);
  }

  private TextTable overall(List<Result> ranked) {
    String versus =
        ranking().bestBaseline().map(best -> "% missed minus " + best.policy() + "'s").orElse("");
    var table = new TextTable();
    table.add("", "", "", "goodput", "latency (ms)", "", "", "load at 1%", versus);
    table.add(
        "policy",
        "missed",
        "dropped",
        "(/s)",
        "p50",
        "p99",
        "busy",
        "missed (/s)",
        versus.isEmpty() ? "" : "(95% interval)");
    for (Result result : ranked) {
      PipelineMetrics metrics = result.metrics();
      table.add(
          result.policy(),
          fixed(100 * metrics.missRate(), 2) + "%",
          fixed(100 * metrics.dropRate(), 2) + "%",
          fixed(metrics.goodput(), 1),
          orDash(metrics.p50LatencyMs(), 0),
          orDash(metrics.p99LatencyMs(), 0),
          fixed(100 * metrics.utilisation(), 0) + "%",
          orDash(result.highestLoad(), 1),
          versus.isEmpty() ? "" : RankingOutput.versusBest(ranking(), result.policy(), 100));
    }
    return table;
  }

  private static TextTable byApplication(List<Result> ranked) {
    var table = new TextTable();
    table.add(
        "missed by", ranked.get(0).metrics().byApplication(), PipelineMetrics.Misses::application);
    for (Result result : ranked) {
      table.add(
          result.policy(),
          result.metrics().byApplication(),
          own -> own.requests() == 0 ? "-" : fixed(100.0 * own.misses() / own.requests(), 2) + "%");
    }
    return table;
  }

  private static String orDash(OptionalDouble value, int decimals) {
    return value.isPresent() ? fixed(value.getAsDouble(), decimals) : "-";
  }
}
