package slotwise.report.html;

import java.util.List;
import java.util.Map;
import slotwise.experiment.chart.BarChart;
import slotwise.experiment.result.Estimate;
import slotwise.experiment.result.Numbers;

/** Draws a bar chart upright, with whiskers where there are intervals. */
record BarPlot(BarChart chart) implements Block {
  /** More bars than this need the page's whole width. */
  private static final int BARS_IN_HALF = 14;

  @Override
  public Html html(Palette palette) {
    Map<String, List<Estimate>> series = chart.series();
    List<String> categories = chart.categories();
    double full =
        series.values().stream()
            .flatMap(List::stream)
            .mapToDouble(Estimate::high)
            .filter(Double::isFinite)
            .max()
            .orElse(1);
    Html groups = Html.of("div", "bars");
    for (int category = 0; category < categories.size(); category++) {
      Html group = Html.of("div", "group");
      for (var one : series.entrySet()) {
        group.add(bar(one.getKey(), one.getValue().get(category), full, palette));
      }
      groups.add(
          Html.of("div").add(group).add(Html.of("div", "category").text(categories.get(category))));
    }
    Html legend = Html.of("div", "legend");
    for (String name : series.keySet()) {
      legend.add(
          Html.of("span", palette.colourClass(name)).add(Html.of("span", "swatch")).text(name));
    }
    String width = categories.size() * series.size() > BARS_IN_HALF ? "wide" : "half";
    return Html.figure(width, chart.title(), chart.note())
        .add(Html.scroller(chart.title(), groups))
        .add(Html.of("p", "axis").text(chart.categoryLabel()))
        .add(legend);
  }

  private static Html bar(String name, Estimate value, double full, Palette palette) {
    Html column =
        Html.of("div", "column " + palette.colourClass(name))
            .with("style", Blocks.lengths(value, full))
            .with("role", "img")
            .with("title", name + ": " + value.text())
            .add(Html.of("span", "bar"))
            .add(
                Html.of("span", "label")
                    .text(Numbers.significant(value.mean(), value.mean() < 0.01 ? 1 : 3)));
    return value.interval().isPresent() ? column.add(Html.of("span", "whisker")) : column;
  }
}
