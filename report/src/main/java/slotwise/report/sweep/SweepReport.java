package slotwise.report.sweep;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import slotwise.experiment.chart.LineChart;
import slotwise.experiment.chart.LineChart.Axis;
import slotwise.experiment.chart.LineChart.Point;
import slotwise.experiment.config.Config;
import slotwise.experiment.result.Estimate;
import slotwise.experiment.result.Numbers;
import slotwise.experiment.result.Table;
import slotwise.experiment.sweep.AcrossSeeds;
import slotwise.experiment.sweep.Cell;
import slotwise.experiment.sweep.CellResult;
import slotwise.experiment.sweep.Run;
import slotwise.experiment.sweep.RunResult;
import slotwise.experiment.sweep.SweepResults;
import slotwise.report.html.Block;
import slotwise.report.html.Blocks;
import slotwise.report.html.Facts;
import slotwise.report.html.HeatTable;
import slotwise.report.html.Html;
import slotwise.report.html.Page;
import slotwise.report.html.RankingChart;

/** A sweep's HTML page. */
public final class SweepReport {
  private static final int LINES_IN_A_CHART = 6;
  private static final Pattern NUMBER = Pattern.compile("-?\\d*\\.?\\d+([eE]-?\\d+)?");

  private final SweepResults results;
  private final List<CellResult> cells;
  private final List<String> keys;

  public SweepReport(SweepResults results) {
    this.results = results;
    cells = results.finished();
    keys = List.copyOf(results.cells().get(0).cell().labels().keySet());
  }

  /** The base is the config before any key was varied. */
  public Page page(String configName, Config base, int threads) throws IOException {
    Page page =
        new Page(
                "Sweep of " + configName,
                "Over " + (keys.isEmpty() ? "training seeds" : String.join(" and ", keys)) + ".")
            .verdict(SweepVerdict.of(results));
    if (!cells.isEmpty()) {
      page.section("Ranking", ranking(), Blocks.of(SweepSummary.byCell(results)))
          .section("Curves", Stream.concat(trends(), learningCurves()).toList())
          .section(
              "Distributions",
              Stream.concat(
                      distributions(),
                      Stream.of(bySeed(), everyFigure(), Html.paragraph(FigureNames.UNITS)))
                  .toList())
          .section("Every rule", everyRule());
    }
    return page.section(
        "Settings and hardware",
        varied(),
        Facts.hardware(threads, results.processors()),
        Facts.config("Config", base));
  }

  private Block ranking() {
    int seeds = results.seeds();
    if (results.shareATest() || cells.stream().anyMatch(cell -> cell.share().isMissing())) {
      var chart =
          new RankingChart(
              "The " + results.figure() + " on unseen work", AcrossSeeds.whiskers(seeds));
      cells.forEach(
          cell -> chart.add(cell.cell().title(), true, cell.rankedScore(RunResult.LEARNED, seeds)));
      if (results.shareATest()) {
        cells
            .get(0)
            .rules()
            .forEach(rule -> chart.add(rule, false, cells.get(0).rankedScore(rule, seeds)));
      }
      return chart;
    }
    var chart =
        new RankingChart(
            "The learned policy's " + results.figure() + " as a share of the best rule's",
            "The cells' tests differ, so each is set against its own best rule. "
                + AcrossSeeds.whiskers(seeds));
    cells.forEach(cell -> chart.add(cell.cell().title(), true, cell.rankedShare(seeds)));
    return chart.add("the best rule", false, Estimate.of(1));
  }

  /** The score against each key whose values are numbers. */
  private Stream<Block> trends() {
    return keys.stream().filter(this::isNumeric).flatMap(this::trend);
  }

  private boolean isNumeric(String key) {
    List<String> values = cells.stream().map(cell -> cell.cell().label(key)).distinct().toList();
    return values.size() > 1 && values.stream().allMatch(NUMBER.asMatchPredicate());
  }

  private Stream<Block> trend(String key) {
    Map<String, List<CellResult>> byOtherKeys =
        cells.stream()
            .collect(
                Collectors.groupingBy(
                    cell -> cell.cell().without(key).title(),
                    LinkedHashMap::new,
                    Collectors.toList()));
    Map<String, List<Point>> lines = new LinkedHashMap<>();
    Set<List<Point>> rules = new HashSet<>();
    byOtherKeys.forEach(
        (others, group) ->
            lines.put(("learned " + others).strip(), points(group, key, CellResult::learned)));
    byOtherKeys.values().forEach(group -> rules.add(points(group, key, CellResult::bestRuleScore)));
    byOtherKeys.forEach(
        (others, group) ->
            lines.put(
                rules.size() == 1 ? "best rule" : "best rule " + others,
                points(group, key, CellResult::bestRuleScore)));
    return charts(
        "Test " + results.figure() + " against " + key,
        Axis.linear(key),
        Axis.linear(results.figure()),
        lines);
  }

  private static List<Point> points(
      List<CellResult> group, String key, Function<CellResult, Estimate> figure) {
    return group.stream()
        .map(cell -> new Point(Double.parseDouble(cell.cell().label(key)), figure.apply(cell)))
        .toList();
  }

  private Stream<Block> learningCurves() throws IOException {
    Map<String, List<Point>> lines = new LinkedHashMap<>();
    for (CellResult cell : cells) {
      lines.put(cell.cell().title(), cell.validationCurve());
    }
    return charts(
        "Validation " + results.figure() + " during training",
        Axis.linear("iteration"),
        Axis.linear(results.figure()),
        lines);
  }

  private Stream<Block> distributions() {
    return results.byTest().stream().flatMap(this::distributions);
  }

  private Stream<Block> distributions(List<CellResult> sameTest) {
    CellResult first = sameTest.get(0);
    Map<String, List<Point>> lines = new LinkedHashMap<>();
    first.bestRule().ifPresent(rule -> lines.put(rule, first.distribution(rule)));
    sameTest.forEach(cell -> lines.put(cell.cell().title(), cell.distribution(RunResult.LEARNED)));
    if (lines.values().stream().allMatch(line -> line.size() < 2)) {
      return Stream.empty(); // A cost with one positive value, such as a miss, makes no line.
    }
    return charts(
        "Distribution of " + first.costName() + " on the test" + nameOfTest(sameTest),
        Axis.log(first.costName()),
        Axis.linear("% at or below"),
        lines);
  }

  /** The values that set these cells apart from the others, or else those of the first of them. */
  private String nameOfTest(List<CellResult> sameTest) {
    if (sameTest.size() == cells.size()) {
      return "";
    }
    Cell shared = sameTest.get(0).cell();
    for (String key : keys) {
      if (sameTest.stream().map(cell -> cell.cell().label(key)).distinct().count() > 1) {
        shared = shared.without(key);
      }
    }
    var values = shared.labels().entrySet();
    long matching =
        cells.stream().filter(cell -> cell.cell().labels().entrySet().containsAll(values)).count();
    return " with " + (matching == sameTest.size() ? shared : sameTest.get(0).cell()).title();
  }

  /** As many charts as keep the lines legible. */
  private static Stream<Block> charts(
      String title, Axis x, Axis y, Map<String, List<Point>> lines) {
    List<LineChart> charts = new ArrayList<>();
    int parts = (lines.size() + LINES_IN_A_CHART - 1) / LINES_IN_A_CHART;
    int drawn = 0;
    for (Map.Entry<String, List<Point>> line : lines.entrySet()) {
      if (drawn++ % LINES_IN_A_CHART == 0) {
        String part = parts == 1 ? "" : " (%d of %d)".formatted(charts.size() + 1, parts);
        charts.add(new LineChart(title + part, "", x, y));
      }
      charts.get(charts.size() - 1).add(line.getKey(), line.getValue());
    }
    return charts.stream().map(Blocks::of);
  }

  private Block bySeed() {
    List<Run> seeds = cells.get(0).cell().runs(results.seeds());
    var table =
        new HeatTable(
            "Each seed's " + results.figure(),
            rowsNote()
                + (results.failures().isEmpty() ? "" : " A dash stands for a run that failed."),
            "cell",
            seeds.stream().map(run -> "seed " + run.seed()).toList());
    for (CellResult cell : cells) {
      table.row(
          cell.cell().values(),
          cell.cell().runs(results.seeds()).stream().map(cell::learned).toList());
    }
    return table;
  }

  private String rowsNote() {
    return keys.isEmpty() ? "" : "Rows are values of " + String.join(" and ", keys) + ".";
  }

  private Block everyFigure() {
    List<String> names =
        cells.stream()
            .flatMap(cell -> cell.figureNames(RunResult.LEARNED).stream())
            .distinct()
            .toList();
    List<List<String>> rows = new ArrayList<>();
    rows.add(Table.row("policy and cell", names.stream().map(FigureNames::inWords)));
    for (CellResult cell : cells) {
      for (String policy :
          Stream.concat(Stream.of(RunResult.LEARNED), cell.bestRule().stream()).toList()) {
        rows.add(
            Table.row(
                keys.isEmpty() ? policy : policy + " at " + cell.cell().values(),
                names.stream().map(name -> Numbers.significant(cell.figure(policy, name).mean()))));
      }
    }
    return Blocks.of(new Table("Tails and other figures, beside the best rule's", 1, rows));
  }

  private Block everyRule() {
    List<String> rules = cells.stream().flatMap(cell -> cell.rules().stream()).distinct().toList();
    var table =
        new HeatTable(
            "Each policy's " + results.figure(),
            rowsNote() + "  Rules that have settings are tuned for each.",
            "cell",
            Stream.concat(Stream.of(RunResult.LEARNED), rules.stream()).toList());
    for (CellResult cell : cells) {
      table.row(
          cell.cell().values(),
          Stream.concat(Stream.of(RunResult.LEARNED), rules.stream()).map(cell::score).toList());
    }
    return table;
  }

  private Block varied() {
    var facts = new Facts("What was varied");
    for (String key : keys) {
      facts.add(
          key,
          results.cells().stream()
              .map(cell -> cell.cell().label(key))
              .distinct()
              .collect(Collectors.joining(", ")));
    }
    return facts.add("Seeds for each cell", Integer.toString(results.seeds()));
  }
}
