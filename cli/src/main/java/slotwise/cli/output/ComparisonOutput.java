package slotwise.cli.output;

import static slotwise.cli.output.TextTable.fixed;

import com.google.gson.Gson;
import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import java.io.PrintWriter;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import slotwise.agent.rules.Ledger;
import slotwise.cli.config.Setting;
import slotwise.env.cluster.Objective;
import slotwise.eval.Comparison;
import slotwise.eval.Comparison.Result;
import slotwise.eval.Interval;
import slotwise.eval.Payments;

/** Prints a {@link Comparison}. */
public final class ComparisonOutput {
  private ComparisonOutput() {}

  public static void print(Comparison comparison, Format format, PrintWriter out) {
    switch (format) {
      case TABLE -> printTable(comparison, out);
      case JSON -> out.print(Json.text(toJson(comparison)));
      case CSV ->
          Csv.print(
              comparison.log().isPresent()
                  ? LogOutput.csvRows(toJson(comparison))
                  : toJson(comparison).getAsJsonArray("results"),
              out);
    }
    out.flush();
  }

  public static JsonObject toJson(Comparison comparison) {
    var results = new JsonArray();
    var gson = new Gson();
    for (Result result : comparison.results()) {
      var row = new JsonObject();
      row.addProperty("policy", result.policy());
      row.addProperty("learned", result.learned());
      row.asMap().putAll(gson.toJsonTree(result.metrics()).getAsJsonObject().asMap());
      row.addProperty("versusBest", result.versusBest().map(Interval::estimate).orElse(null));
      row.addProperty("versusBestLow", result.versusBest().map(Interval::low).orElse(null));
      row.addProperty("versusBestHigh", result.versusBest().map(Interval::high).orElse(null));
      row.addProperty("paidByJobs", paid(result, true).orElse(null));
      row.addProperty("paidToMachines", paid(result, false).orElse(null));
      result.lie().ifPresent(effect -> LieOutput.addFields(effect, row));
      comparison.log().ifPresent(report -> LogOutput.addFields(report.of(result), row));
      row.addProperty("settings", result.settings());
      results.add(row);
    }
    var json = new JsonObject();
    json.addProperty("objective", Setting.nameOf(comparison.objective()));
    json.addProperty("jobsets", comparison.jobsets());
    json.addProperty("bestBaseline", comparison.bestBaseline().map(Result::policy).orElse(null));
    json.add("results", results);
    comparison.log().ifPresent(report -> LogOutput.addSummary(comparison, report, json));
    return json;
  }

  private static Optional<Double> paid(Result result, boolean byJobs) {
    return result
        .payments()
        .filter(payments -> (payments.terms() == Ledger.Terms.JOBS_PAY) == byJobs)
        .map(Payments::perJob);
  }

  private static void printTable(Comparison comparison, PrintWriter out) {
    Objective objective = comparison.objective();
    List<Result> ranked =
        comparison.results().stream()
            .sorted(Comparator.comparingDouble(result -> result.metrics().mean(objective)))
            .toList();
    if (comparison.log().isPresent()) {
      LogOutput.print(comparison.log().get(), comparison, ranked, out);
      return;
    }
    ComparisonTable.of(comparison, ranked).print(out);
    out.println();
    out.println(
        fixed(ranked.get(0).metrics().jobs(), 0)
            + " jobs in "
            + fixed(comparison.jobsets(), 0)
            + (comparison.jobsets() == 1 ? " jobset" : " jobsets")
            + ". Times are in ticks.");
    printSettings(ranked, out);
    comparison
        .bestBaseline()
        .ifPresent(
            baseline ->
                ranked.stream()
                    .filter(Result::learned)
                    .forEach(result -> out.println(verdict(result, baseline, objective))));
    if (ranked.get(0).lie().isPresent()) {
      LieOutput.printTable(ranked, out);
    }
  }

  static void printSettings(List<Result> results, PrintWriter out) {
    results.stream()
        .filter(result -> !result.settings().isEmpty())
        .forEach(result -> out.println(result.policy() + ": " + result.settings() + "."));
  }

  private static String verdict(Result learned, Result baseline, Objective objective) {
    if (learned.versusBest().isEmpty()) {
      return "There are too few jobs to tell "
          + learned.policy()
          + " from "
          + baseline.policy()
          + ".";
    }
    Interval difference = learned.versusBest().get();
    String share =
        fixed(100 * Math.abs(difference.estimate()) / baseline.metrics().mean(objective), 1) + "%";
    String against = " the best baseline, " + baseline.policy();
    if (difference.high() < 0) {
      return learned.policy()
          + " beats"
          + against
          + ": its mean "
          + figure(objective)
          + " is "
          + share
          + " lower.";
    }
    if (difference.low() > 0) {
      return learned.policy()
          + " loses to"
          + against
          + ": its mean "
          + figure(objective)
          + " is "
          + share
          + " higher.";
    }
    return learned.policy() + " cannot be told from" + against + ".";
  }

  static String figure(Objective objective) {
    return objective.name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }
}
