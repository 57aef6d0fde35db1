package slotwise.experiment.chart;

import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import slotwise.experiment.chart.LineChart.Point;
import slotwise.experiment.result.Estimate;

/** The mean of some figure in each of a few numbered classes. */
public final class Means {
  private final double[] totals;
  private final long[] counts;

  public Means(int classes) {
    totals = new double[classes];
    counts = new long[classes];
  }

  public void add(int ofClass, double value) {
    totals[ofClass] += value;
    counts[ofClass]++;
  }

  /** An empty class has a missing value. */
  public List<Estimate> values() {
    return IntStream.range(0, totals.length)
        .mapToObj(at -> Estimate.of(totals[at] / (double) counts[at]))
        .toList();
  }

  public List<Point> points(IntToDoubleFunction xOfClass) {
    List<Estimate> values = values();
    return IntStream.range(0, values.size())
        .mapToObj(at -> new Point(xOfClass.applyAsDouble(at), values.get(at)))
        .toList();
  }
}
