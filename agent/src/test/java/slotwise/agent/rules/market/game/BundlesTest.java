package slotwise.agent.rules.market.game;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static slotwise.agent.rules.market.game.SplitTest.numbers;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The two mechanisms that share out {@link Bundles}. */
class BundlesTest {
  private static final int[][] WORKED = {{6, 2}, {5, 5}, {5, 4}, {2, 6}, {3, 1}};

  @Test
  void workedVcgPayments() {
    var auction =
        new KnapsackAuction(
            bundles(new int[] {10, 10}, WORKED, 1 / 2.0, 1 / 3.0, 1 / 4.0, 1 / 15.0, 1 / 20.0));
    auction.solve();
    assertThat(IntStream.range(0, 5).filter(auction::wins)).containsExactly(1, 2);
    assertThat(IntStream.range(0, 5).mapToDouble(auction::payment).toArray())
        .containsExactly(numbers("0 0.3167 0.2333 0 0"), within(1e-4));
  }

  @Test
  void workedNashPrices() {
    var nash = new NashPrices(bundles(new int[] {10, 10}, WORKED, 1, 1, 1, 1, 1));
    nash.solve();
    assertThat(new double[] {nash.price(0), nash.price(1)})
        .containsExactly(numbers("0.4455 0.0545"), within(1e-4));
    assertThat(IntStream.range(0, 5).mapToDouble(nash::claim).toArray())
        .containsExactly(numbers("0.359 0.400 0.409 0.821 0.719"), within(1e-3));
  }

  @Test
  void equalIncomesGiveTheWorkedTasksAndRewardALie() {
    assertThat(tasks(9, 18, 1, 4, 3, 1))
        .containsExactly(new double[] {45 / 11.0, 18 / 11.0}, within(1e-4));
    assertThat(tasks(100, 100, 16, 1, 1, 2))
        .containsExactly(numbers("3.2258 48.387"), within(1e-3));
    assertThat(tasks(100, 100, 16, 8, 1, 2))
        .containsExactly(numbers("4.1667 33.333"), within(1e-3));
  }

  @ParameterizedTest
  @MethodSource("slotwise.agent.rules.market.game.SplitTest#seeds")
  void vcgEqualsEnumerationAndRewardsNoLie(int seed) {
    var random = new SplittableRandom(seed);
    int[] capacity = random.ints(random.nextInt(1, 4), 3, 14).toArray();
    int[][] demands = randomDemands(capacity, random);
    double[] values =
        random.ints(demands.length, 1, 16).mapToDouble(ticks -> 1.0 / ticks).toArray();
    var auction = new KnapsackAuction(bundles(capacity, demands, values));
    auction.solve();
    double total =
        IntStream.range(0, values.length).filter(auction::wins).mapToDouble(i -> values[i]).sum();
    assertThat(total).isCloseTo(enumerate(capacity, demands, values, 0, -1), within(1e-9));
    for (int bidder = 0; bidder < values.length; bidder++) {
      double honest = auction.wins(bidder) ? values[bidder] - auction.payment(bidder) : 0;
      assertThat(honest)
          .isCloseTo(total - enumerate(capacity, demands, values, 0, bidder), within(1e-9));
      double[] lie = values.clone();
      lie[bidder] *= random.nextDouble(0.1, 4);
      var lied = new KnapsackAuction(bundles(capacity, demands, lie));
      lied.solve();
      assertThat(lied.wins(bidder) ? values[bidder] - lied.payment(bidder) : 0)
          .isLessThan(honest + 1e-9);
    }
  }

  @ParameterizedTest
  @MethodSource("slotwise.agent.rules.market.game.SplitTest#seeds")
  void nashPricesClearEveryMarket(int seed) {
    var random = new SplittableRandom(seed);
    int[] capacity = random.ints(random.nextInt(1, 4), 3, 14).toArray();
    int[][] demands = randomDemands(capacity, random);
    var nash =
        new NashPrices(
            bundles(capacity, demands, random.doubles(demands.length, 0.05, 1).toArray()));
    nash.solve();
    for (int r = 0; r < capacity.length; r++) {
      double used = 0;
      for (int bidder = 0; bidder < demands.length; bidder++) {
        used += Math.min(1, nash.claim(bidder)) * demands[bidder][r];
      }
      assertThat(used).isBetween(nash.price(r) > 0 ? capacity[r] - 1e-3 : 0, capacity[r] + 1e-3);
    }
  }

  /** Each of two users asks for 100 tasks, which is more than it can get. */
  private static double[] tasks(int cpu, int memory, int... task) {
    int[][] demands = {{100 * task[0], 100 * task[1]}, {100 * task[2], 100 * task[3]}};
    var nash = new NashPrices(bundles(new int[] {cpu, memory}, demands, 1, 1));
    nash.solve();
    return new double[] {100 * nash.claim(0), 100 * nash.claim(1)};
  }

  private static int[][] randomDemands(int[] capacity, SplittableRandom random) {
    return Stream.generate(
            () -> Arrays.stream(capacity).map(units -> random.nextInt(units + 1)).toArray())
        .limit(random.nextInt(1, 11))
        .toArray(int[][]::new);
  }

  private static double enumerate(
      int[] left, int[][] demands, double[] values, int from, int absent) {
    if (from == values.length) {
      return 0;
    }
    int[] after = IntStream.range(0, left.length).map(r -> left[r] - demands[from][r]).toArray();
    boolean fits = from != absent && Arrays.stream(after).allMatch(units -> units >= 0);
    return Math.max(
        enumerate(left, demands, values, from + 1, absent),
        fits ? values[from] + enumerate(after, demands, values, from + 1, absent) : 0);
  }

  private static Bundles bundles(int[] capacity, int[][] demands, double... values) {
    var bundles = new Bundles(demands.length, capacity.length);
    Arrays.stream(values).forEach(bundles::add);
    for (int r = 0; r < capacity.length; r++) {
      bundles.setCapacity(r, capacity[r]);
      for (int bidder = 0; bidder < demands.length; bidder++) {
        bundles.setDemand(bidder, r, demands[bidder][r]);
      }
    }
    return bundles;
  }
}
