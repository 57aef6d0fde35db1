package slotwise.report.html;

import java.util.List;
import java.util.Locale;
import java.util.function.DoubleFunction;
import slotwise.experiment.chart.BarChart;
import slotwise.experiment.chart.Chart;
import slotwise.experiment.chart.LineChart;
import slotwise.experiment.chart.Replay;
import slotwise.experiment.result.Estimate;
import slotwise.experiment.result.Table;

/** Turns charts and tables into parts of a page. */
public final class Blocks {
  private Blocks() {}

  public static Block of(Chart chart) {
    if (chart instanceof LineChart lines) {
      return new LinePlot(lines, false);
    }
    if (chart instanceof BarChart bars) {
      return new BarPlot(bars);
    }
    return chart instanceof Replay replay
        ? new Player(replay)
        : Html.paragraph(((Chart.Omitted) chart).reason());
  }

  public static List<Block> of(List<? extends Chart> charts) {
    return charts.stream().map(Blocks::of).toList();
  }

  /** The first column names the rows, and the others are aligned on the right. */
  public static Block of(Table table) {
    List<List<String>> rows = table.rows();
    Html head = Html.of("thead");
    rows.subList(0, table.headerRows()).forEach(cells -> head.add(headerRow(cells)));
    Html body = Html.of("tbody");
    for (List<String> cells : rows.subList(table.headerRows(), rows.size())) {
      Html row = Html.of("tr").add(rowName(cells.get(0)));
      cells.stream().skip(1).forEach(cell -> row.add(Html.of("td").text(cell)));
      body.add(row);
    }
    return Html.figure("wide", table.title(), "")
        .add(Html.scroller(table.title(), Html.of("table").add(head).add(body)));
  }

  /** For lines that are not policies, and so should not use up the page's colours. */
  public static Block withOwnColours(LineChart chart) {
    return new LinePlot(chart, true);
  }

  static Html headerRow(List<String> cells) {
    Html row = Html.of("tr");
    cells.forEach(cell -> row.add(heading("col", cell)));
    return row;
  }

  static Html rowName(String name) {
    return heading("row", name);
  }

  /** The text has a box of its own, since a cell's width cannot be limited. */
  private static Html heading(String scope, String text) {
    return Html.of("th").with("scope", scope).add(Html.of("span").text(text));
  }

  /** A style that tells a bar its length and its whisker's ends, as shares of {@code full}. */
  static String lengths(Estimate value, double full) {
    DoubleFunction<Double> share = part -> part > 0 ? Math.min(1, part / full) : 0;
    return String.format(
        Locale.ROOT,
        "--mean:%.4f;--low:%.4f;--high:%.4f",
        share.apply(value.mean()),
        share.apply(value.low()),
        share.apply(value.high()));
  }

  private record Player(Replay replay) implements Block {
    @Override
    public Html html(Palette palette) {
      return Html.figure("wide replay", replay.title(), replay.note())
          .add(Html.data(replay.data()))
          .add(Html.of("noscript").text("The replay needs JavaScript."));
    }

    @Override
    public List<Asset> scripts() {
      return List.of(Asset.FORMAT, Asset.PLAYER, new Asset(replay.script()));
    }
  }
}
