package slotwise.agent.rules.market.game;

import static org.assertj.core.api.Assertions.assertThat;
import static slotwise.agent.rules.market.game.SplitTest.numbers;

import java.util.SplittableRandom;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class SecondPriceAuctionTest {
  @ParameterizedTest
  @CsvSource({
    "25 10 5, 0, 25, 15", "15 10, 0, 15, 5", "15 8, 0, 15, 7", "15 17, 0, 15, 0", "20 8, 0, 15, 7",
        "20 17, 0, 15, -2",
    "11 17, 0, 15, 0", "6 8, 0, 15, 0", "25 26 5, 1, 10, -15", "9, 0, 9, 9", "7 7, 0, 9, 2",
        "7 7, 1, 9, 0"
  })
  void workedPayoffs(String bids, int bidder, double value, double payoff) {
    assertThat(payoff(numbers(bids), bidder, value)).isEqualTo(payoff);
  }

  @ParameterizedTest
  @MethodSource("slotwise.agent.rules.market.game.SplitTest#seeds")
  void noBidBeatsTheTrueValue(int seed) {
    var random = new SplittableRandom(seed);
    double[] bids = random.ints(random.nextInt(1, 6), 1, 10).asDoubleStream().toArray();
    int bidder = random.nextInt(bids.length);
    double value = bids[bidder];
    double honest = payoff(bids, bidder, value);
    for (int bid = 0; bid <= 11; bid++) {
      bids[bidder] = bid;
      assertThat(payoff(bids, bidder, value)).isLessThanOrEqualTo(honest);
    }
  }

  private static double payoff(double[] bids, int bidder, double value) {
    var sale = new SecondPriceAuction();
    sale.open(0);
    for (int i = 0; i < bids.length; i++) {
      sale.bid(i, bids[i]);
    }
    return sale.winner() == bidder ? value - sale.price() : 0;
  }
}
