package slotwise.report.html;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import slotwise.experiment.result.Estimate;

/** Policies as horizontal bars with whiskers for their intervals, the lowest first. */
public final class RankingChart implements Block {
  /** A longer bar is cut to a point, so that a hopeless policy cannot flatten the close ones. */
  private static final int CUT_AT_MEDIANS = 5;

  private record Entry(String name, boolean learned, Estimate value) {}

  private final String title;
  private final String note;
  private final List<Entry> entries = new ArrayList<>();

  public RankingChart(String title, String note) {
    this.title = title;
    this.note = note;
  }

  public RankingChart add(String name, boolean learned, Estimate value) {
    entries.add(new Entry(name, learned, value));
    return this;
  }

  @Override
  public Html html(Palette palette) {
    double[] highs =
        entries.stream()
            .mapToDouble(entry -> entry.value().high())
            .filter(high -> high > 0)
            .sorted()
            .toArray();
    double full =
        highs.length == 0
            ? 1
            : Math.min(highs[highs.length - 1], CUT_AT_MEDIANS * highs[highs.length / 2]);
    Html list = Html.of("ol", "ranking");
    entries.stream()
        .sorted(Comparator.comparingDouble(entry -> entry.value().mean()))
        .forEach(entry -> list.add(row(entry, full)));
    return Html.figure("wide", title, note).add(list);
  }

  private static Html row(Entry entry, double full) {
    Html name = Html.of("span", "name").add(Html.of("bdi").text(entry.name()));
    Html track =
        Html.of("span", entry.value().mean() > full ? "track cut" : "track")
            .with("style", Blocks.lengths(entry.value(), full))
            .add(Html.of("span", "bar"));
    return Html.of("li", entry.learned() ? "learned" : "rule")
        .add(entry.learned() ? name.text(" ").add(Html.of("small").text("learned")) : name)
        .add(entry.value().interval().isPresent() ? track.add(Html.of("span", "whisker")) : track)
        .add(Html.of("span", "label").text(entry.value().text()));
  }
}
