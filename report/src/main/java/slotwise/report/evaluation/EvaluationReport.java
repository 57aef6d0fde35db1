package slotwise.report.evaluation;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import slotwise.eval.Comparison;
import slotwise.eval.PolicyResult;
import slotwise.eval.optimum.OptimumBound;
import slotwise.eval.optimum.OptimumSearch;
import slotwise.experiment.EvaluationResult;
import slotwise.experiment.chart.FeaturedPolicies;
import slotwise.experiment.chart.ReportCharts;
import slotwise.experiment.result.Estimate;
import slotwise.experiment.result.Numbers;
import slotwise.experiment.result.Table;
import slotwise.report.html.Block;
import slotwise.report.html.Blocks;
import slotwise.report.html.Facts;
import slotwise.report.html.Html;
import slotwise.report.html.Page;
import slotwise.report.html.RankingChart;
import slotwise.train.Progress;

/** The page of an evaluation: its verdict, ranking, charts and replay. */
public final class EvaluationReport {
  private final EvaluationResult<?> result;
  private final Comparison<?> comparison;
  private final ReportCharts charts;
  private final FeaturedPolicies featured;

  /** The evaluation must have been run {@code withCharts()}. */
  public EvaluationReport(EvaluationResult<?> result) {
    this.result = result;
    comparison = result.comparison();
    charts =
        result
            .charts()
            .orElseThrow(
                () -> new IllegalArgumentException("Evaluate withCharts() to get a report."));
    featured = new FeaturedPolicies(comparison, result.named());
  }

  /** The names say what was evaluated, and should hold no folder. */
  public Page page(String configName, String workloadName) {
    Facts facts = new Facts("Evaluation").add("Config", configName).add("Workload", workloadName);
    return page("Evaluation report", List.of(), facts);
  }

  /** The history is that of the training before the evaluation, or empty. */
  Page page(String title, List<Progress> history, Facts facts) {
    List<Block> curves = new ArrayList<>(LearningCurves.of(history, figure(), scale()));
    curves.addAll(Blocks.of(charts.curves(featured)));
    return new Page(title, charts.subject())
        .colouringFirst(featured.followed().stream().map(featured::shown).toList())
        .verdict(verdict())
        .section("Ranking", ranking())
        .section("Curves", curves)
        .section("Distributions", Blocks.of(charts.distributions(featured)))
        .section("Replay", Blocks.of(charts.replay(featured)))
        .section(
            "Settings and hardware",
            policies(),
            facts,
            Facts.hardware(result.threads()),
            Facts.config("Config", result.config()));
  }

  private List<String> verdict() {
    List<String> sentences = new ArrayList<>(result.findings().conclusions());
    if (result.verdict().outcome().isEmpty()) {
      sentences.add(
          0,
          comparison.results().size() == 1
              ? "Only "
                  + result.verdict().leader()
                  + " ran, so there is nothing to compare it with."
              : "No rule ran beside these policies, so there is no verdict on them.");
    }
    String unit = charts.scoresAreShares() ? "%" : "";
    sentences.add(
        featured.followed().stream()
            .map(
                policy ->
                    Numbers.significant(score(comparison.of(policy)).mean())
                        + unit
                        + " under "
                        + policy)
            .collect(Collectors.joining(", ", "The " + comparison.scoreName() + " is ", ".")));
    return sentences.stream().map(featured::shown).toList();
  }

  private List<Block> ranking() {
    var chart =
        new RankingChart(
            "Policies by " + figure(),
            "Lower is better. Whiskers are 95% intervals, where there is enough to tell. All policies had the same work, so two can differ clearly although their whiskers overlap.");
    comparison
        .ranked()
        .forEach(one -> chart.add(featured.shown(one.policy()), one.learned(), score(one)));
    for (OptimumBound bound : result.optimum().stream().toList()) {
      String name = bound.isOptimum() ? OptimumSearch.NAME : "lower bound";
      chart.add(name, false, Estimate.of(bound.lowerBound()));
    }
    List<Block> blocks = new ArrayList<>(List.of(chart));
    for (Table table : result.findings().tables()) {
      var rows = table.rows().stream().map(row -> row.stream().map(featured::shown).toList());
      blocks.add(Blocks.of(new Table(table.title(), table.headerRows(), rows.toList())));
    }
    blocks.add(Html.paragraph(featured.shown(String.join(" ", result.findings().notes()))));
    return blocks;
  }

  private String figure() {
    return comparison.scoreName() + (charts.scoresAreShares() ? " in %" : "");
  }

  private double scale() {
    return charts.scoresAreShares() ? 100 : 1;
  }

  private Estimate score(PolicyResult<?> one) {
    return new Estimate(one.score(), one.interval()).times(scale());
  }

  private Facts policies() {
    var facts = new Facts("Policies");
    var withSettings =
        comparison.ranked().stream().filter(one -> !one.settings().isEmpty()).toList();
    withSettings.forEach(one -> facts.add(featured.shown(one.policy()), one.settings()));
    return withSettings.isEmpty() ? facts.add("All", "have no settings") : facts;
  }
}
