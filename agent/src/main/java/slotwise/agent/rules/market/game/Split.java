package slotwise.agent.rules.market.game;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.stream.IntStream;
import slotwise.env.InputException;

/** A load shared among M/M/1 queues. Rates and loads are in jobs per unit of time. */
public final class Split {
  /** Keeps 0.1 + 0.2, which is a hair above 0.3 in binary, from carrying a load of 0.3. */
  private static final double LEAST_SPARE_SHARE = 1e-12;

  public static final double LEAST_RATE = 1e-12;
  private static final double GREATEST_RATE = 1e12;

  private final double[] rates;
  private final double[] loads;

  public Split(double[] rates, double[] loads) {
    checkRates(rates);
    this.rates = rates.clone();
    this.loads = loads.clone();
  }

  /** The same loads on machines whose rates are really these. */
  public Split onRates(double[] trueRates) {
    return new Split(trueRates, loads);
  }

  public int machines() {
    return rates.length;
  }

  public double rate(int machine) {
    return rates[machine];
  }

  public double load(int machine) {
    return loads[machine];
  }

  public double totalLoad() {
    return Arrays.stream(loads).sum();
  }

  /** Infinite on a machine that gets more than it can carry. */
  public double responseTime(int machine) {
    return 1 / Math.max(0, rates[machine] - loads[machine]);
  }

  /** The mean over jobs. */
  public double meanResponseTime() {
    return IntStream.range(0, machines()).mapToDouble(m -> loads[m] * responseTime(m)).sum()
        / totalLoad();
  }

  /** The response times of the machines that get some load. */
  public double[] usedResponseTimes() {
    return IntStream.range(0, machines())
        .filter(m -> loads[m] > 0)
        .mapToDouble(this::responseTime)
        .toArray();
  }

  public static boolean canCarry(double capacity, double load) {
    return capacity - load > LEAST_SPARE_SHARE * capacity;
  }

  static void checkRates(double[] rates) {
    for (int machine = 0; machine < rates.length; machine++) {
      if (!(rates[machine] >= LEAST_RATE && rates[machine] <= GREATEST_RATE)) {
        throw new InputException(
            "The rate of machine %d (counting from 0) is %s, but must be positive: from 1e-12 to 1e12."
                .formatted(machine, text(rates[machine])));
      }
    }
  }

  /** A number for a message, to six digits. */
  static String text(double value) {
    return Double.isFinite(value)
        ? new BigDecimal(value, new MathContext(6)).stripTrailingZeros().toPlainString()
        : Double.toString(value);
  }
}
