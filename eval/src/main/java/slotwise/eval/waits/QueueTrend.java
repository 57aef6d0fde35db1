package slotwise.eval.waits;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The mean length of the queue in each fifth of the time in which work arrives, averaged over the
 * episodes.
 */
public record QueueTrend(List<Double> byFifth) {
  private static final int PARTS = 5;
  private static final double LEAST_RISE = 3;

  public static QueueTrend of(List<EpisodeTimes> episodes) {
    double[] lengths = new double[PARTS];
    int counted = 0;
    for (EpisodeTimes episode : episodes) {
      int size = episode.size();
      long first = size == 0 ? 0 : episode.arrival().applyAsLong(0);
      long span = size == 0 ? 0 : episode.arrival().applyAsLong(size - 1) - first;
      if (span == 0) {
        continue;
      }
      counted++;
      double partsPerTick = PARTS / (double) span;
      for (int job = 0; job < size; job++) {
        double from = (double) (episode.arrival().applyAsLong(job) - first) * partsPerTick;
        double to = (double) (episode.waitEnd().applyAsLong(job) - first) * partsPerTick;
        for (int part = (int) from; part < PARTS && part < to; part++) {
          lengths[part] += Math.min(to, part + 1) - Math.max(from, part);
        }
      }
    }
    int divisor = Math.max(1, counted);
    return new QueueTrend(Arrays.stream(lengths).mapToObj(sum -> sum / divisor).toList());
  }

  public double first() {
    return byFifth.get(0);
  }

  public double last() {
    return byFifth.get(PARTS - 1);
  }

  /**
   * Whether the queue is longer in every fifth than in the one before, and doubles from the second
   * to the last. One that only fills up from empty levels off, and one that grows steadily triples.
   */
  public boolean grows() {
    return IntStream.range(1, PARTS).allMatch(part -> byFifth.get(part) > byFifth.get(part - 1))
        && last() >= 2 * byFifth.get(1)
        && last() - first() >= LEAST_RISE;
  }
}
