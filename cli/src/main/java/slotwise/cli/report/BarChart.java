package slotwise.cli.report;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Upright bars, one for each series in each category, with whiskers where there are intervals. */
public final class BarChart implements Block {
  /** More bars than this need the page's whole width. */
  private static final int BARS_IN_HALF = 14;

  private final String title;
  private final String note;
  private final String categoryLabel;
  private final List<String> categories;
  private final Map<String, List<Value>> series = new LinkedHashMap<>();

  public BarChart(String title, String note, String categoryLabel, List<String> categories) {
    this.title = title;
    this.note = note;
    this.categoryLabel = categoryLabel;
    this.categories = categories;
  }

  /** Takes one value for each category, none of them negative. */
  public BarChart add(String name, List<Value> values) {
    series.put(name, values);
    return this;
  }

  @Override
  public Html html(Palette palette) {
    double full =
        series.values().stream()
            .flatMap(List::stream)
            .mapToDouble(Value::high)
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
    return Html.figure(
            categories.size() * series.size() > BARS_IN_HALF ? "wide" : "half", title, note)
        .add(Html.scroller(title, groups))
        .add(Html.of("p", "axis").text(categoryLabel))
        .add(legend);
  }

  private static Html bar(String name, Value value, double full, Palette palette) {
    Html column =
        Html.of("div", "column " + palette.colourClass(name))
            .with("style", value.lengths(full))
            .with("role", "img")
            .with("title", name + ": " + value.text())
            .add(Html.of("span", "bar"))
            .add(Html.of("span", "label").text(Value.text(value.mean(), 3)));
    return value.interval().isPresent() ? column.add(Html.of("span", "whisker")) : column;
  }
}
