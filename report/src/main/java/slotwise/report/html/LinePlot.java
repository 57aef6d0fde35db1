package slotwise.report.html;

import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import slotwise.eval.stats.Interval;
import slotwise.experiment.chart.LineChart;
import slotwise.experiment.chart.LineChart.Axis;
import slotwise.experiment.chart.LineChart.Point;
import slotwise.experiment.result.Estimate;

/** Draws a line chart, with a band around each line whose points have intervals. */
record LinePlot(LineChart chart, boolean hasOwnColours) implements Block {
  /** A longer line is drawn from the means of runs of neighbouring points. */
  private static final int MOST_POINTS = 400;

  private record Line(
      String name,
      String colour,
      List<Integer> dash,
      List<Float> x,
      List<Float> y,
      List<Float> low,
      List<Float> high) {}

  /** What lines.js reads. */
  private record Data(Axis x, Axis y, List<Line> lines) {}

  @Override
  public Html html(Palette pagePalette) {
    Palette palette = hasOwnColours ? new Palette() : pagePalette;
    List<Line> lines = new ArrayList<>();
    chart.lines().forEach((name, points) -> lines.add(line(name, thinned(points), palette)));
    return lines.isEmpty()
        ? Html.figure("half", chart.title(), "There is nothing to draw.")
        : Html.figure("half lines", chart.title(), chart.note())
            .add(Html.data(new Data(chart.x(), chart.y(), lines)));
  }

  @Override
  public List<Asset> scripts() {
    return List.of(Asset.FORMAT, Asset.UPLOT, Asset.LINES);
  }

  private static Line line(String name, List<Point> points, Palette palette) {
    List<Point> banded =
        points.stream().anyMatch(point -> point.y().interval().isPresent()) ? points : List.of();
    return new Line(
        name,
        palette.colourClass(name),
        palette.dash(name),
        floats(points, Point::x),
        floats(points, point -> point.y().mean()),
        floats(banded, point -> point.y().low()),
        floats(banded, point -> point.y().high()));
  }

  private static List<Float> floats(List<Point> points, ToDoubleFunction<Point> part) {
    return points.stream().map(point -> (float) part.applyAsDouble(point)).toList();
  }

  private static List<Point> thinned(List<Point> points) {
    int run = (points.size() + MOST_POINTS - 1) / MOST_POINTS;
    return IntStream.iterate(0, from -> from < points.size(), from -> from + run)
        .mapToObj(from -> mean(points.subList(from, Math.min(points.size(), from + run))))
        .toList();
  }

  private static Point mean(List<Point> run) {
    Point last = run.get(run.size() - 1);
    var means =
        new Interval(
            mean(run, Estimate::mean), mean(run, Estimate::low), mean(run, Estimate::high));
    return new Point(
        last.x(), new Estimate(means.estimate(), last.y().interval().map(any -> means)));
  }

  private static double mean(List<Point> run, ToDoubleFunction<Estimate> part) {
    return run.stream().map(Point::y).mapToDouble(part).average().orElseThrow();
  }
}
