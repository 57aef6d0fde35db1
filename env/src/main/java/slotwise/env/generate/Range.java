package slotwise.env.generate;

import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import slotwise.env.cluster.Machine;

/** Whole numbers from min to max, both included, all equally likely. */
public record Range(int min, int max) implements Durations {
  private static final int WIDE = 10_000;

  @Override
  public int draw(RandomGenerator random) {
    return min + random.nextInt(max - min + 1);
  }

  /** Over a wide range, rounding up adds half a tick. */
  @Override
  public double meanTicks(double speed) {
    if (speed == 1) {
      return mean();
    }
    if (max - min > WIDE) {
      return mean() / speed + 0.5;
    }
    var machine = new Machine(List.of(), speed);
    return IntStream.rangeClosed(min, max).map(machine::runTicks).average().orElseThrow();
  }

  @Override
  public String fingerprintText() {
    return "Range[min=%s, max=%s]".formatted(min, max);
  }

  double mean() {
    return (min + (double) max) / 2;
  }
}
