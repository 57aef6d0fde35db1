package slotwise.experiment.chart;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import slotwise.experiment.result.Estimate;

/**
 * Lines over one pair of axes.
 *
 * @param note how to read it, or nothing
 * @param lines each line's points in rising order of x, by the line's name
 */
public record LineChart(String title, String note, Axis x, Axis y, Map<String, List<Point>> lines)
    implements Chart {
  /** An axis. A logarithmic one leaves out points at or below zero. */
  public record Axis(String label, boolean log) {
    public static Axis linear(String label) {
      return new Axis(label, false);
    }

    public static Axis log(String label) {
      return new Axis(label, true);
    }

    private boolean shows(double value) {
      return Double.isFinite(value) && (!log || value > 0);
    }
  }

  /** A point of a line. */
  public record Point(double x, Estimate y) {
    public Point(double x, double y) {
      this(x, Estimate.of(y));
    }
  }

  public LineChart(String title, String note, Axis x, Axis y) {
    this(title, note, x, y, new LinkedHashMap<>());
  }

  /** The points may come in any order, with one for each x. */
  public LineChart add(String name, List<Point> points) {
    List<Point> shown =
        points.stream()
            .filter(point -> x.shows(point.x()) && y.shows(point.y().mean()))
            .sorted(Comparator.comparingDouble(Point::x))
            .toList();
    if (!shown.isEmpty()) {
      lines.put(name, shown);
    }
    return this;
  }

  public LineChart add(String name, Map<Double, Double> yByX) {
    return add(
        name, yByX.entrySet().stream().map(at -> new Point(at.getKey(), at.getValue())).toList());
  }
}
