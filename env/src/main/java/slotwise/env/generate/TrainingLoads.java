package slotwise.env.generate;

import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.DoubleStream;

/**
 * The arrival rates that a policy learns from, where they are more than the test's one.
 *
 * @param rates if not empty, training and validation take these in turn
 * @param lowestFactor each training jobset's rate is multiplied by a factor drawn evenly from here
 *     to {@code highestFactor}
 */
public record TrainingLoads(List<Double> rates, double lowestFactor, double highestFactor) {
  public static final TrainingLoads AS_TESTED = new TrainingLoads(List.of(), 1, 1);

  double inTurn(long turn, double testRate) {
    return rates.isEmpty() ? testRate : rates.get((int) (turn % rates.size()));
  }

  /** Each rate at its lowest and its highest. */
  DoubleStream extremes(double testRate) {
    return (rates.isEmpty() ? List.of(testRate) : rates)
        .stream()
            .flatMapToDouble(rate -> DoubleStream.of(rate * lowestFactor, rate * highestFactor));
  }

  double factor(RandomGenerator random) {
    return lowestFactor == highestFactor
        ? lowestFactor
        : lowestFactor + (highestFactor - lowestFactor) * random.nextDouble();
  }
}
