package slotwise.env.generate;

import java.util.List;
import java.util.random.RandomGenerator;
import slotwise.env.cluster.Machine;

/**
 * Heavy-tailed durations from min to max, both included: the chance of lasting x ticks or more
 * falls as x to the power of minus the index.
 */
public record Pareto(int min, int max, double index) implements Durations {
  private static final int EXACT_UP_TO = 10_000;

  @Override
  public int draw(RandomGenerator random) {
    double tail = tail(min) - random.nextDouble() * (tail(min) - tail(max + 1L));
    return Math.max(min, (int) Math.min(max, StrictMath.pow(tail, -1 / index)));
  }

  @Override
  public double meanTicks(double speed) {
    var machine = new Machine(List.of(), speed);
    double sum = 0;
    for (long from = min, to; from <= max; from = to) {
      to = Math.min(max + 1L, from + 1 + from / EXACT_UP_TO);
      sum += (tail(from) - tail(to)) * machine.runTicks((int) ((from + to) / 2));
    }
    return sum / (tail(min) - tail(max + 1L));
  }

  @Override
  public String fingerprintText() {
    return "Pareto[min=%s, max=%s, index=%s]".formatted(min, max, index);
  }

  private double tail(long ticks) {
    return StrictMath.pow((double) ticks, -index);
  }
}
