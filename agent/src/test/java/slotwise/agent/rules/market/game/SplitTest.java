package slotwise.agent.rules.market.game;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import slotwise.env.InputException;

class SplitTest {
  private static final double[] GROSU =
      numbers("0.013 ".repeat(6) + "0.026 ".repeat(5) + "0.065 ".repeat(3) + "0.13 0.13");

  static double[] numbers(String text) {
    return Stream.of(text.split(" ", -1)).mapToDouble(Double::parseDouble).toArray();
  }

  static double[] loads(Split split) {
    return IntStream.range(0, split.machines()).mapToDouble(split::load).toArray();
  }

  static IntStream seeds() {
    return IntStream.range(0, 100);
  }

  @ParameterizedTest
  @CsvSource({
    "COOP, 5 2, 4, 3.5 0.5, 0.6667, 1.3333, 1",
    "OPTIM, 5 2, 4, 3.1623 0.8377, 0.6104, 1.4045, 0.9518",
    "PROP, 5 2, 4, 2.8571 1.1429, 0.6667, 1.6333, 0.8448",
    "COOP, 8 5 2, 7, 5 2 0, 0.3333, 0.6667, 1",
    "COOP, 2 8 5, 7, 0 5 2, 0.3333, 0.6667, 1",
    "OPTIM, 8 5 2, 7, 4.5074 2.2389 0.2537, 0.3210, 1.2211, 0.9187",
    "PROP, 8 5 2, 7, 3.7333 2.3333 0.9333, 0.3750, 1.5469, 0.7423"
  })
  void workedSplits(
      Scheme scheme,
      String rates,
      double load,
      String loads,
      double mean,
      double sum,
      double jain) {
    Split split = scheme.split(numbers(rates), load);
    assertThat(loads(split)).containsExactly(numbers(loads), within(1e-4));
    assertTimes(split, mean, sum, jain);
  }

  @ParameterizedTest
  @CsvSource({"3.8 0.2, 0.8194, 1.3889, 0.9615", "3.3 0.7, 0.6199, 1.3575, 0.9825"})
  void workedSplitsOfNoScheme(String loads, double mean, double sum, double jain) {
    assertTimes(new Split(numbers("5 2"), numbers(loads)), mean, sum, jain);
  }

  @ParameterizedTest
  @CsvSource({
    "0.1, 10.3252, 2, 10.3252, 1, 26.8141",
    "0.5, 39.4477, 10, 32.3437, 0.8903, 48.2655",
    "0.9, 241.3273, 16, 197.1003, 0.8903, 241.3273"
  })
  void sixteenComputers(
      double utilisation, double coop, int used, double optim, double jain, double prop) {
    Function<Scheme, Split> split = scheme -> scheme.split(GROSU, 0.663 * utilisation);
    assertThat(split.apply(Scheme.COOP).meanResponseTime()).isCloseTo(coop, within(1e-4));
    assertThat(split.apply(Scheme.COOP).usedResponseTimes()).hasSize(used);
    assertThat(split.apply(Scheme.OPTIM).meanResponseTime()).isCloseTo(optim, within(1e-4));
    assertThat(Jain.index(split.apply(Scheme.OPTIM).usedResponseTimes()))
        .isCloseTo(jain, within(1e-4));
    assertThat(split.apply(Scheme.PROP).meanResponseTime()).isCloseTo(prop, within(1e-4));
    assertThat(Jain.index(split.apply(Scheme.PROP).usedResponseTimes()))
        .isCloseTo(0.7315, within(1e-4));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void splitsAreFeasibleAndNoTransferImprovesThem(int seed) {
    var random = new SplittableRandom(seed);
    double[] rates = random.doubles(random.nextInt(2, 12), -3, 3).map(Math::exp).toArray();
    double load = random.nextDouble(0.01, 0.99) * Arrays.stream(rates).sum();
    for (Scheme scheme : Scheme.values()) {
      Split split = scheme.split(rates, load);
      assertThat(split.totalLoad()).isCloseTo(load, within(1e-9));
      for (int m = 0; m < rates.length; m++) {
        assertThat(split.load(m)).isNotNegative().isLessThan(rates[m]);
      }
    }
    Split coop = Scheme.COOP.split(rates, load);
    Split optim = Scheme.OPTIM.split(rates, load);
    assertThat(coop.meanResponseTime())
        .isBetween(
            optim.meanResponseTime() - 1e-9,
            Scheme.PROP.split(rates, load).meanResponseTime() + 1e-9);
    for (int trial = 0; trial < 20; trial++) {
      assertThat(nashProduct(nudged(coop, rates, random)))
          .isLessThanOrEqualTo(nashProduct(coop) * (1 + 1e-9));
      assertThat(nudged(optim, rates, random).meanResponseTime())
          .isGreaterThan(optim.meanResponseTime() - 1e-9);
    }
  }

  @Test
  void bargainingReachesTheWorkedProduct() {
    assertThat(nashProduct(Scheme.COOP.split(numbers("5 2"), 4))).isCloseTo(2.25, within(1e-12));
  }

  @ParameterizedTest
  @CsvSource({
    "5 2, 7, at or above the capacity of 7",
    "0.1 0.2, 0.3, at or above",
    "5 0, 1, machine 1",
    "NaN, 1, machine 0",
    "5, 0, above 0"
  })
  void badInputIsNamed(String rates, double load, String message) {
    assertThatThrownBy(() -> Scheme.COOP.split(numbers(rates), load))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(message);
  }

  private static void assertTimes(Split split, double mean, double sum, double jain) {
    assertThat(split.meanResponseTime()).isCloseTo(mean, within(1e-4));
    assertThat(Arrays.stream(split.usedResponseTimes()).sum()).isCloseTo(sum, within(1e-4));
    assertThat(Jain.index(split.usedResponseTimes())).isCloseTo(jain, within(1e-4));
  }

  private static double nashProduct(Split split) {
    return IntStream.range(0, split.machines())
        .mapToDouble(m -> 1 / split.responseTime(m))
        .reduce(1, (a, b) -> a * b);
  }

  private static Split nudged(Split split, double[] rates, SplittableRandom random) {
    double[] loads = loads(split);
    int from = random.nextInt(loads.length);
    double moved = 0.02 * random.nextDouble() * loads[from];
    loads[from] -= moved;
    loads[random.nextInt(loads.length)] += moved;
    return new Split(rates, loads);
  }
}
