package slotwise.env.pipeline;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import slotwise.env.pipeline.Latency.Point;

/**
 * The least-squares line through one stage's measurements at one input size.
 *
 * @param inputSize empty if the file gives none
 * @param rSquared the share of the measurements' variance that the line explains
 */
public record LatencyFit(
    String stage,
    String inputSize,
    List<Point> points,
    double alphaMs,
    double betaMs,
    double rSquared) {

  /** The points must have at least two batch sizes. */
  static LatencyFit of(String stage, String inputSize, List<Point> points) {
    double meanBatch = points.stream().mapToDouble(Point::batch).average().orElseThrow();
    double meanMs = points.stream().mapToDouble(Point::ms).average().orElseThrow();
    double batchSquares = 0;
    double msSquares = 0;
    double products = 0;
    for (Point point : points) {
      batchSquares += (point.batch() - meanBatch) * (point.batch() - meanBatch);
      msSquares += (point.ms() - meanMs) * (point.ms() - meanMs);
      products += (point.batch() - meanBatch) * (point.ms() - meanMs);
    }
    double beta = products / batchSquares;
    double explained = msSquares == 0 ? 1 : beta * products / msSquares;
    return new LatencyFit(stage, inputSize, points, meanMs - beta * meanBatch, beta, explained);
  }

  public Latency line() {
    return Latency.line(alphaMs, betaMs);
  }

  /** Straight from each batch size's mean to the next, and at the line's slope beyond the last. */
  public Latency interpolated() {
    Map<Integer, Double> means =
        points.stream()
            .collect(
                Collectors.groupingBy(
                    Point::batch, TreeMap::new, Collectors.averagingDouble(Point::ms)));
    return new Latency(
        means.entrySet().stream().map(mean -> new Point(mean.getKey(), mean.getValue())).toList(),
        Math.max(0, betaMs));
  }
}
