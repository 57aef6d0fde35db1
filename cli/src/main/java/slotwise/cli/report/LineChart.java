package slotwise.cli.report;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import slotwise.eval.Interval;

/** Lines over one pair of axes, with a band around each line whose points have intervals. */
public final class LineChart implements Block {
  /** A longer line is drawn from the means of runs of neighbouring points. */
  private static final int MOST_POINTS = 400;

  public record Axis(String label, boolean log) {
    public static Axis linear(String label) {
      return new Axis(label, false);
    }

    /** Points at or below zero are left out. */
    public static Axis log(String label) {
      return new Axis(label, true);
    }

    private boolean shows(double value) {
      return Double.isFinite(value) && (!log || value > 0);
    }
  }

  public record Point(double x, Value y) {
    public Point(double x, double y) {
      this(x, Value.of(y));
    }
  }

  private record Line(
      String name,
      String colour,
      List<Integer> dash,
      List<Float> x,
      List<Float> y,
      List<Float> low,
      List<Float> high) {}

  private record Data(Axis x, Axis y, List<Line> lines) {}

  private final String title;
  private final String note;
  private final Axis x;
  private final Axis y;
  private final Map<String, List<Point>> lines = new LinkedHashMap<>();
  private boolean hasOwnColours;

  public LineChart(String title, String note, Axis x, Axis y) {
    this.title = title;
    this.note = note;
    this.x = x;
    this.y = y;
  }

  /** For lines that are not policies, and so should not use up the page's colours. */
  public LineChart withOwnColours() {
    hasOwnColours = true;
    return this;
  }

  /** The points may come in any order, with one for each x. */
  public LineChart add(String name, List<Point> points) {
    List<Point> shown =
        points.stream()
            .filter(point -> x.shows(point.x()) && y.shows(point.y().mean()))
            .sorted(Comparator.comparingDouble(Point::x))
            .toList();
    if (!shown.isEmpty()) {
      lines.put(name, thinned(shown));
    }
    return this;
  }

  @Override
  public Html html(Palette pagePalette) {
    Palette palette = hasOwnColours ? new Palette() : pagePalette;
    List<Line> data =
        lines.entrySet().stream()
            .map(line -> line(line.getKey(), line.getValue(), palette))
            .toList();
    return data.isEmpty()
        ? Html.figure("half", title, "There is nothing to draw.")
        : Html.figure("half lines", title, note).add(Html.data(new Data(x, y, data)));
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
    ToDoubleFunction<ToDoubleFunction<Value>> mean =
        part -> run.stream().map(Point::y).mapToDouble(part).average().orElseThrow();
    Point last = run.get(run.size() - 1);
    double middle = mean.applyAsDouble(Value::mean);
    return new Point(
        last.x(),
        new Value(
            middle,
            last.y()
                .interval()
                .map(
                    unused ->
                        new Interval(
                            middle,
                            mean.applyAsDouble(Value::low),
                            mean.applyAsDouble(Value::high)))));
  }
}
