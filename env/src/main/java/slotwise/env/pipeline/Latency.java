package slotwise.env.pipeline;

import java.util.List;

/**
 * How long a stage takes for a batch: straight between known points, and at a fixed slope beyond.
 *
 * @param points by rising batch size
 */
public record Latency(List<Point> points, double msPerRequest) {
  /** The time of one batch size. */
  public record Point(int batch, double ms) {}

  public Latency {
    points = List.copyOf(points);
  }

  /** T(b) = α + βb. */
  public static Latency line(double alphaMs, double betaMs) {
    return new Latency(List.of(new Point(0, alphaMs)), betaMs);
  }

  public double ms(int batch) {
    Point below = points.get(0);
    if (batch <= below.batch()) {
      return below.ms();
    }
    for (Point above : points) {
      if (above.batch() > batch) {
        double share = (batch - below.batch()) / (double) (above.batch() - below.batch());
        return below.ms() + share * (above.ms() - below.ms());
      }
      below = above;
    }
    return below.ms() + (batch - below.batch()) * msPerRequest;
  }

  /** No batch is instant, so that time passes. */
  public long micros(int batch) {
    return Math.max(1, Math.round(1000 * ms(batch)));
  }
}
