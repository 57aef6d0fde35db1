package slotwise.env.generate;

import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import slotwise.env.cluster.Machine;

/** Whole numbers from min to max, both included, all equally likely. */
public record Range(int min, int max) {
  private static final int WIDE = 10_000;

  int draw(RandomGenerator random) {
    return min + random.nextInt(max - min + 1);
  }

  /**
   * The mean run time of such durations at a speed. Over a wide range, rounding up adds half a
   * tick.
   */
  double meanTicks(double speed) {
    if (speed == 1) {
      return mean();
    }
    if (max - min > WIDE) {
      return mean() / speed + 0.5;
    }
    var machine = new Machine(List.of(), speed);
    return IntStream.rangeClosed(min, max).map(machine::runTicks).average().orElseThrow();
  }

  double mean() {
    return (min + (double) max) / 2;
  }
}
