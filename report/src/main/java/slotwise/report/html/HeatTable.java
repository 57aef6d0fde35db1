package slotwise.report.html;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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
    return Html.figure("wide", title, note).add(Html.scroller(title, table));
  }

  /** Shades go by rank, so one outlier cannot wash the others out. */
  private static Html cell(Estimate value, double[] sortedMeans) {
    Html cell = Html.of("td").text(Numbers.significant(value.mean()));
    if (value.isMissing()) {
      return cell;
    }
    int percent =
        100 * Arrays.binarySearch(sortedMeans, value.mean()) / Math.max(1, sortedMeans.length - 1);
    if (value.interval().isPresent()) {
      cell.add(Html.of("small").text(value.rangeText()));
    }
    return cell.with("style", "--heat:" + percent + "%");
  }
}
