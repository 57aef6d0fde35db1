package slotwise.agent.rules.market.game;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class AssignmentAuctionTest {
  static IntStream seeds() {
    return IntStream.range(0, 300);
  }

  /** A bidder's profit equals what it adds to the best total, which is why no lie can raise it. */
  @ParameterizedTest
  @MethodSource("seeds")
  void theTotalIsTheBestAndThePricesAreClarkePayments(int seed) {
    var random = new SplittableRandom(seed);
    int[] bidders = random.ints(random.nextInt(1, 5), 1, 3).toArray();
    int[] items = random.ints(random.nextInt(1, 5), 1, 3).toArray();
    double[][] value = new double[bidders.length][];
    Arrays.setAll(
        value,
        unused ->
            random
                .ints(items.length, 0, 6)
                .mapToDouble(ticks -> ticks == 0 ? 0 : 1.0 / ticks)
                .toArray());
    var matching = new AssignmentAuction(bidders.length, items.length);
    matching.clear(bidders.length, items.length);
    for (int b = 0; b < bidders.length; b++) {
      matching.setBidders(b, bidders[b]);
      for (int i = 0; i < items.length; i++) {
        matching.setItems(i, items[i]);
        matching.setValue(b, i, value[b][i]);
      }
    }
    matching.solve();

    double best = enumerate(value, bidders, items, 0);
    double total = 0;
    int[] left = items.clone();
    for (int b = 0; b < bidders.length; b++) {
      int[] without = bidders.clone();
      without[b]--;
      double contribution = best - enumerate(value, without, items, 0);
      int served = 0;
      for (int i = 0; i < items.length; i++) {
        int sold = matching.sold(b, i);
        total += sold * value[b][i];
        served += sold;
        left[i] -= sold;
        if (sold > 0) {
          assertThat(value[b][i]).isPositive();
          assertThat(value[b][i] - matching.price(i)).isCloseTo(contribution, within(1e-9));
        }
      }
      assertThat(served).isLessThanOrEqualTo(bidders[b]);
    }
    assertThat(Arrays.stream(left).min().orElseThrow()).isNotNegative();
    assertThat(total).isCloseTo(best, within(1e-9));
  }

  private static double enumerate(double[][] value, int[] bidders, int[] items, int kind) {
    if (kind == bidders.length) {
      return 0;
    }
    double best = enumerate(value, bidders, items, kind + 1);
    for (int i = 0; i < items.length && bidders[kind] > 0; i++) {
      if (items[i] > 0) {
        bidders[kind]--;
        items[i]--;
        best = Math.max(best, value[kind][i] + enumerate(value, bidders, items, kind));
        bidders[kind]++;
        items[i]++;
      }
    }
    return best;
  }
}
