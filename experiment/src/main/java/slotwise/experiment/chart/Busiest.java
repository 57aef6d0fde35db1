package slotwise.experiment.chart;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Chooses the machines or stages that a replay has room to draw. */
public final class Busiest {
  private Busiest() {}

  /** The indices of the highest counts, in their own order. Ties go to the lowest index. */
  public static List<Integer> of(int[] counts, int most) {
    return IntStream.range(0, counts.length)
        .boxed()
        .sorted(Comparator.comparingInt(index -> -counts[index]))
        .limit(most)
        .sorted()
        .toList();
  }
}
