package slotwise.cli.output;

import com.google.gson.Gson;
import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import slotwise.agent.rules.market.Ledger;
import slotwise.eval.Comparison;
import slotwise.eval.Comparison.Result;
import slotwise.eval.Payments;
import slotwise.eval.Ranking;
import slotwise.eval.optimum.OptimumBound;
import slotwise.experiment.config.Key;

/** The findings of a comparison on jobsets. */
public record ClusterFindings(Comparison comparison, Optional<OptimumBound> limit)
    implements Findings {
  public ClusterFindings(Comparison comparison) {
    this(comparison, Optional.empty());
  }

  @Override
  public List<String> verdict() {
    List<String> sentences = new ArrayList<>(RankingOutput.verdict(ranking(), "jobs"));
    limit.ifPresent(found -> sentences.addAll(LimitOutput.verdict(found, ranking())));
    return sentences;
  }

  @Override
  public Ranking ranking() {
    return comparison.ranking();
  }

  @Override
  public JsonObject toJson() {
    return toJson((result, row) -> {});
  }

  JsonObject toJson(BiConsumer<Result, JsonObject> addFields) {
    var results = new JsonArray();
    var gson = new Gson();
    for (Result result : comparison.results()) {
      Ranking.Entry entry = ranking().entry(result.policy());
      JsonObject row = RankingOutput.newRow(entry);
      row.asMap().putAll(gson.toJsonTree(result.metrics()).getAsJsonObject().asMap());
      RankingOutput.addInterval("versusBest", entry.versusBest(), row);
      row.addProperty("paidByJobs", paid(result, true).orElse(null));
      row.addProperty("paidToMachines", paid(result, false).orElse(null));
      result.lie().ifPresent(effect -> LieOutput.addFields(effect, row));
      addFields.accept(result, row);
      row.addProperty("settings", entry.settings());
      limit.ifPresent(found -> row.addProperty("leftToGain", found.leftToGain(entry.score())));
      results.add(row);
    }
    var json = new JsonObject();
    json.addProperty("objective", Key.nameOf(comparison.objective()));
    json.addProperty("jobsets", comparison.jobsets());
    json.addProperty(
        "bestBaseline", ranking().bestBaseline().map(Ranking.Entry::policy).orElse(null));
    limit.ifPresent(found -> json.add("optimum", LimitOutput.toJson(found)));
    json.add("results", results);
    return json;
  }

  private static Optional<Double> paid(Result result, boolean byJobs) {
    return result
        .payments()
        .filter(payments -> (payments.terms() == Ledger.Terms.JOBS_PAY) == byJobs)
        .map(Payments::perJob);
  }

  @Override
  public JsonArray csvRows() {
    JsonArray rows = toJson().getAsJsonArray("results");
    limit
        .map(LimitOutput::toJson)
        .ifPresent(
            fields -> rows.forEach(row -> row.getAsJsonObject().asMap().putAll(fields.asMap())));
    return rows;
  }

  @Override
  public List<Sheet> sheets() {
    List<Result> ranked = comparison.ranked();
    var figures = new Sheet("Figures", 2, ComparisonTable.of(comparison, ranked, limit));
    return ranked.get(0).lie().isPresent()
        ? List.of(figures, LieOutput.sheet(ranked))
        : List.of(figures);
  }

  @Override
  public List<String> notes() {
    return List.of(
        "%s in %s. Times are in ticks."
            .formatted(
                TextTable.count(comparison.results().get(0).metrics().jobs(), "job"),
                TextTable.count(comparison.jobsets(), "jobset")));
  }

  @Override
  public void printTable(PrintWriter out) {
    List<Sheet> sheets = sheets();
    sheets.get(0).table().print(out);
    out.println();
    notes().forEach(out::println);
    RankingOutput.printSettings(ranking(), out);
    verdict().forEach(out::println);
    for (Sheet sheet : sheets.subList(1, sheets.size())) {
      out.println();
      out.println(sheet.title());
      sheet.table().print(out);
    }
  }
}
