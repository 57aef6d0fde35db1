package slotwise.agent.rules.market.game;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static slotwise.agent.rules.market.game.SplitTest.numbers;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import slotwise.env.InputException;

class PaymentRuleTest {
  private static final double[] TRUTH = {8, 5, 2};

  @ParameterizedTest
  @CsvSource({
    "0, 8, 4.0709, 2.6441, 2.1352, 10.6969, 9.6608, 0.2773",
    "0, 10, 4.7279, 2.7177, 2.1268, 10.9833, 9.5384, 0.2977",
    "0, 6, 3.1890, 2.5170, 2.1184, 10.1437, 9.4809, 0.3073",
    "1, 5, 1.8937, 0.7888, 0.4100, 1.4459, 0.8363, 0.2773",
    "2, 2, 0.0354, 0.0181, 0.0004, 0.0184, 0.0004, 0.2773"
  })
  void workedPayments(
      int machine,
      double claim,
      double load,
      double paidAt,
      double profitAt,
      double paidVcg,
      double profitVcg,
      double meanTime) {
    double[] reported = claiming(TRUTH, machine, claim);
    Split real = Scheme.OPTIM.split(reported, 6).onRates(TRUTH);
    assertThat(
            new double[] {
              real.load(machine),
              PaymentRule.ARCHER_TARDOS.payments(reported, 6)[machine],
              profit(PaymentRule.ARCHER_TARDOS, TRUTH, 6, machine, claim),
              PaymentRule.VCG.payments(reported, 6)[machine],
              profit(PaymentRule.VCG, TRUTH, 6, machine, claim),
              real.meanResponseTime()
            })
        .containsExactly(
            new double[] {load, paidAt, profitAt, paidVcg, profitVcg, meanTime}, within(2e-4));
  }

  @Test
  void aMachineGetsNoLoadFromTheWorkedCutOffOn() {
    assertThat(Scheme.OPTIM.split(claiming(TRUTH, 0, 1 / 13.3245), 6).load(0)).isPositive();
    assertThat(Scheme.OPTIM.split(claiming(TRUTH, 0, 1 / 13.3247), 6).load(0)).isZero();
  }

  @ParameterizedTest
  @MethodSource("slotwise.agent.rules.market.game.SplitTest#seeds")
  void truthIsBestAndNeverLoses(int seed) {
    var random = new SplittableRandom(seed);
    double[] rates = random.doubles(random.nextInt(2, 9), -2, 2).map(Math::exp).toArray();
    double load = affordableLoad(rates, random);
    int machine = random.nextInt(rates.length);
    double othersAlone =
        Arrays.stream(rates).sum() - rates[machine] - Arrays.stream(rates).max().orElseThrow();
    for (PaymentRule rule : PaymentRule.values()) {
      double honest = profit(rule, rates, load, machine, rates[machine]);
      assertThat(honest).isGreaterThan(-1e-9);
      for (double factor : new double[] {0.2, 0.7, 0.99, 1.01, 1.5, 6}) {
        if (factor > 1 || othersAlone + factor * rates[machine] > load) {
          assertThat(profit(rule, rates, load, machine, factor * rates[machine]))
              .isLessThan(honest + 1e-9);
        }
      }
    }
  }

  @ParameterizedTest
  @MethodSource("slotwise.agent.rules.market.game.SplitTest#seeds")
  void theClosedFormEqualsNumericalIntegration(int seed) {
    var random = new SplittableRandom(seed);
    double[] rates = random.doubles(random.nextInt(2, 9), -2, 2).map(Math::exp).toArray();
    double load = affordableLoad(rates, random);
    double integral = 0;
    double share = 1;
    for (double bid = 1 / rates[0]; share > 0; bid *= 1.01) {
      share = Scheme.OPTIM.split(claiming(rates, 0, 1 / (1.005 * bid)), load).load(0);
      integral += share * 0.01 * bid;
    }
    assertThat(profit(PaymentRule.ARCHER_TARDOS, rates, load, 0, rates[0]))
        .isCloseTo(integral, within(1e-4 + 1e-3 * integral));
  }

  @ParameterizedTest
  @CsvSource({
    "VCG, 5 2, 4",
    "ARCHER_TARDOS, 5 2, 4",
    "VCG, 8 5 2, 7",
    "ARCHER_TARDOS, 8 5 2, 7",
    "VCG, 5, 1"
  })
  void aMachineThatTheLoadNeedsCannotBePaid(PaymentRule rule, String rates, double load) {
    assertThatThrownBy(() -> rule.payments(numbers(rates), load))
        .isInstanceOf(InputException.class)
        .hasMessageContainingAll("machine 0", "infinite");
  }

  private static double affordableLoad(double[] rates, SplittableRandom random) {
    return random.nextDouble(0.02, 0.95)
        * (Arrays.stream(rates).sum() - Arrays.stream(rates).max().orElseThrow());
  }

  private static double profit(
      PaymentRule rule, double[] truth, double load, int machine, double claim) {
    double[] reported = claiming(truth, machine, claim);
    return rule.payments(reported, load)[machine]
        - rule.cost(Scheme.OPTIM.split(reported, load).onRates(truth), machine);
  }

  private static double[] claiming(double[] truth, int machine, double claim) {
    double[] reported = truth.clone();
    reported[machine] = claim;
    return reported;
  }
}
