package slotwise.report.study;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import slotwise.experiment.chart.BarChart;
import slotwise.experiment.chart.LineChart;
import slotwise.experiment.chart.LineChart.Axis;
import slotwise.experiment.chart.LineChart.Point;
import slotwise.experiment.result.Estimate;
import slotwise.experiment.result.Numbers;
import slotwise.experiment.study.Matrix;
import slotwise.experiment.study.Study;
import slotwise.experiment.study.StudyPlan;
import slotwise.experiment.sweep.AcrossSeeds;
import slotwise.experiment.sweep.CellResult;
import slotwise.experiment.sweep.RunResult;
import slotwise.report.html.Block;
import slotwise.report.html.Blocks;
import slotwise.report.html.Facts;
import slotwise.report.html.HeatTable;
import slotwise.report.html.Page;
import slotwise.report.html.RankingChart;

/** The study's HTML page. Charts show the recipes and a few rules, and tables show every rule. */
public final class StudyReport {
  private static final List<String> PAPERS_RULES = List.of("tetris", "sjf", "packer");
  private static final String BEST_RULE = "best rule";
  private static final String TRAINING = "on its training jobs";
  private static final Axis SLOWDOWN = Axis.log("mean slowdown");
  private static final Axis LOAD = Axis.linear("load, % of capacity");

  private final Study study;
  private final StudyPlan plan;
  private final List<String> charted;
  private final double loadPerArrival;

  private StudyReport(Study study) {
    this.study = study;
    plan = study.plan();
    CellResult focus = study.rulesAt(plan.focus());
    charted =
        Stream.of(
                StudyPlan.RECIPES.stream(),
                focus.bestRule().stream(),
                PAPERS_RULES.stream().filter(focus.rules()::contains))
            .flatMap(names -> names)
            .distinct()
            .toList();
    loadPerArrival = study.loadPerArrival();
  }

  public static Page page(Study study, int threads) throws IOException {
    var report = new StudyReport(study);
    return new Page(
            "The DeepRM study",
            "The experiments of Mao et al. (HotNets 2016) on unseen jobs, with the paper's recipe,"
                + " deeprm-paper, and Slotwise's own, deeprm.")
        .colouringFirst(report.charted)
        .colouringFirst(List.of(BEST_RULE, TRAINING))
        .verdict(StudyVerdict.of(study))
        .section("Slowdown against load", report.byLoad())
        .section("Learning curves", report.learningCurves())
        .section("Job lengths", report.byLength())
        .section("Jobs held back", report.heldBack())
        .section("Completion time", report.objectives())
        .section("Other loads", report.otherLoads())
        .section("Settings and hardware", report.settings(threads));
  }

  private List<Block> byLoad() {
    Matrix matrix = study.byLoad();
    var slowdown =
        new LineChart(matrix.title(), "Each point has its own policy or tuning.", LOAD, SLOWDOWN);
    charted.forEach(policy -> slowdown.add(policy, overLoad(rate -> matrix.get(policy, rate))));
    var shares =
        new LineChart(
            "As a share of the best rule's at each load",
            "Above 1, a rule wins.",
            LOAD,
            Axis.linear("learned ÷ best rule"));
    for (String recipe : StudyPlan.RECIPES) {
      shares.add(recipe, overLoad(rate -> study.at(recipe, rate).share()));
    }
    shares.add(BEST_RULE, overLoad(rate -> Estimate.of(1)));
    return List.of(
        ranking(),
        Blocks.of(slowdown),
        Blocks.of(shares),
        table(matrix, "Every policy's mean slowdown"));
  }

  private Block ranking() {
    int seeds = study.results().seeds();
    var chart =
        new RankingChart("Mean slowdown at rate " + plan.focus(), AcrossSeeds.whiskers(seeds));
    for (String recipe : StudyPlan.RECIPES) {
      chart.add(recipe, true, study.at(recipe, plan.focus()).rankedScore(RunResult.LEARNED, seeds));
    }
    CellResult cell = study.rulesAt(plan.focus());
    cell.rules().forEach(rule -> chart.add(rule, false, cell.rankedScore(rule, seeds)));
    return chart;
  }

  private List<Block> learningCurves() throws IOException {
    List<Block> charts = new ArrayList<>();
    for (String recipe : StudyPlan.RECIPES) {
      charts.add(learningCurve(recipe));
    }
    return charts;
  }

  private Block learningCurve(String recipe) throws IOException {
    CellResult cell = study.at(recipe, plan.focus());
    List<Point> curve = cell.trainingCurve();
    var chart =
        new LineChart(
                recipe + " at rate " + plan.focus(),
                "The recipe's own line is on the validation jobs. The rules' levels are on the test jobs.",
                Axis.linear("iteration"),
                SLOWDOWN)
            .add(TRAINING, curve)
            .add(recipe, cell.validationCurve());
    for (String rule : cell.rules().stream().filter(charted::contains).toList()) {
      chart.add(rule, curve.stream().map(at -> new Point(at.x(), cell.score(rule))).toList());
    }
    return Blocks.of(chart);
  }

  /** The paper sets its policy against tetris here, and a fourth bar would not fit. */
  private List<Block> byLength() {
    Matrix matrix = study.byLength().slowdown();
    return List.of(
        bars(
            matrix,
            "Slowdown is completion time over length.",
            charted.stream()
                .filter(policy -> StudyPlan.RECIPES.contains(policy) || policy.equals("tetris"))
                .toList()),
        table(matrix, "Every policy's mean slowdown by job length"));
  }

  private List<Block> heldBack() {
    Matrix holding = study.byLength().holding();
    List<String> holders =
        charted.stream().filter(policy -> !holding.row(policy).get(0).isMissing()).toList();
    return List.of(
        bars(
            holding,
            "A job is held back when time moves on although it is in a slot and has room to start.",
            holders),
        table(study.byLength().heldBack(), study.byLength().heldBack().title()));
  }

  /** Each objective's ranking, with the recipes that were trained for the other one too. */
  private List<Block> objectives() {
    return List.of(
        objective("Mean completion time in ticks", Study.COMPLETION_TIME, Study::forCompletionTime),
        objective("Mean slowdown", Study.SLOWDOWN, Study::forSlowdown));
  }

  private Block objective(String title, String figure, UnaryOperator<String> tuned) {
    Matrix matrix = study.objectives();
    var chart =
        new RankingChart(
            title + " at rate " + plan.focus() + ", by training objective",
            "Rules are tuned for this figure. Each recipe was trained separately for each objective.");
    for (String recipe : StudyPlan.RECIPES) {
      for (String name : List.of(Study.forSlowdown(recipe), Study.forCompletionTime(recipe))) {
        chart.add(name, true, matrix.get(name, figure));
      }
    }
    study.rulesAt(plan.focus()).rules().stream()
        .filter(rule -> matrix.rows().containsKey(tuned.apply(rule)))
        .forEach(rule -> chart.add(rule, false, matrix.get(tuned.apply(rule), figure)));
    return chart;
  }

  private List<Block> otherLoads() {
    List<Block> blocks = new ArrayList<>();
    StudyPlan.RECIPES.forEach(recipe -> blocks.add(awayFromHome(recipe)));
    for (String recipe : StudyPlan.RECIPES) {
      Matrix matrix = study.transfer(recipe);
      blocks.add(table(matrix, matrix.title()));
    }
    return blocks;
  }

  private Block awayFromHome(String recipe) {
    Matrix matrix = study.transfer(recipe);
    List<String> rates = plan.rates();
    var chart =
        new LineChart(
            recipe + " away from its own load",
            "Mean slowdown over that of the policy trained at each load. Lower is better.",
            LOAD,
            Axis.linear("÷ that load's own policy"));
    Stream.concat(
            Stream.of(Study.MIXED),
            Stream.of(
                    rates.get(0),
                    rates.get((rates.size() - 1) / 3),
                    plan.focus(),
                    rates.get(rates.size() - 1))
                .map(Study::trainedAt))
        .distinct()
        .forEach(
            policy ->
                chart.add(
                    "trained on " + policy,
                    overLoad(rate -> Estimate.of(StudyVerdict.ratioToOwn(matrix, policy, rate)))));
    return Blocks.of(chart);
  }

  private List<Block> settings(int threads) {
    var loads = new Facts("Arrival rates and their loads");
    plan.rates().forEach(rate -> loads.add(rate, Numbers.fixed(percentLoad(rate), 0) + "%"));
    List<Block> blocks =
        new ArrayList<>(List.of(loads, Facts.hardware(threads, study.results().processors())));
    for (String recipe : StudyPlan.RECIPES) {
      blocks.add(Facts.config(recipe, plan.atRate(recipe, plan.focus()).config()));
    }
    return blocks;
  }

  private List<Point> overLoad(Function<String, Estimate> byRate) {
    return plan.rates().stream()
        .map(rate -> new Point(percentLoad(rate), byRate.apply(rate)))
        .toList();
  }

  private double percentLoad(String rate) {
    return 100 * loadPerArrival * Double.parseDouble(rate);
  }

  private static Block bars(Matrix matrix, String note, List<String> policies) {
    var chart = new BarChart(matrix.title(), note, matrix.heading(), matrix.columns());
    policies.forEach(policy -> chart.add(policy, matrix.row(policy)));
    return Blocks.of(chart);
  }

  private static Block table(Matrix matrix, String title) {
    var table = new HeatTable(title, "", matrix.heading(), matrix.columns());
    matrix.rows().forEach(table::row);
    return table;
  }
}
