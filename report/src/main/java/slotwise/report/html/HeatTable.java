package slotwise.report.html;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import slotwise.experiment.result.Estimate;
import slotwise.experiment.result.Numbers;

/** A table of figures whose cells are shaded: the higher the figure, the darker. */
public final class HeatTable implements Block {
  private final String title;
  private final String note;
  private final List<String> header;
  private final Map<String, List<Estimate>> rows = new LinkedHashMap<>();

  /** The corner says what the rows and the columns are. */
  public HeatTable(String title, String note, String corner, List<String> columns) {
    this.title = title;
    this.note = note;
    this.header = Stream.concat(Stream.of(corner), columns.stream()).toList();
  }

  /** Takes one value for each column. */
  public HeatTable row(String name, List<Estimate> values) {
    rows.put(name, values);
    return this;
  }

  @Override
  public Html html(Palette palette) {
    double[] means =
        rows.values().stream()
            .flatMap(List::stream)
            .mapToDouble(Estimate::mean)
            .filter(Double::isFinite)
            .sorted()
            .distinct()
            .toArray();
    Html body = Html.of("tbody");
    rows.forEach(
        (name, values) -> {
          Html row = Html.of("tr").add(Blocks.rowName(name));
          values.forEach(value -> row.add(cell(value, means)));
          body.add(row);
        });
    Html table =
        Html.of("table", "heat").add(Html.of("thead").add(Blocks.headerRow(header))).add(body);
    Html figure = Html.figure("wide", title, note).add(Html.scroller(title, table));
    return means.length < 2 ? figure : figure.add(key(means));
  }

  private static Html key(double[] sortedMeans) {
    Html shades = Html.of("span");
    IntStream.of(0, sortedMeans.length / 2, sortedMeans.length - 1)
        .distinct()
        .mapToDouble(rank -> sortedMeans[rank])
        .forEach(mean -> shades.add(shaded(Html.of("span", "shade"), mean, sortedMeans)));
    return Html.of("p", "legend shades")
        .text("Shaded by rank, from the lowest figure to the highest:")
        .add(shades);
  }

  private static Html cell(Estimate value, double[] sortedMeans) {
    if (value.isMissing()) {
      return Html.of("td").text(value.text());
    }
    Html cell = shaded(Html.of("td"), value.mean(), sortedMeans);
    return value.interval().isPresent() ? cell.add(Html.of("small").text(value.rangeText())) : cell;
  }

  /** Shades go by rank, so one outlier cannot wash the others out. */
  private static Html shaded(Html box, double mean, double[] sortedMeans) {
    int percent =
        100 * Arrays.binarySearch(sortedMeans, mean) / Math.max(1, sortedMeans.length - 1);
    return box.with("style", "--heat:" + percent + "%").text(Numbers.significant(mean));
  }
}
