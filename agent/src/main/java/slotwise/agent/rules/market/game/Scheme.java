package slotwise.agent.rules.market.game;

import java.util.Arrays;
import slotwise.env.InputException;

/**
 * Ways to split a load over machines that are M/M/1 queues, after Grosu, Chronopoulos and Leung
 * (IPDPS 2002).
 */
public enum Scheme {
  /**
   * Nash bargaining: the greatest product of spare rates, which gives the used machines equal
   * response times.
   */
  COOP,
  /** The least mean response time. */
  OPTIM,
  /** In proportion to the rates. */
  PROP;

  /** Refuses a rate or load that is not positive, and a load that the machines cannot carry. */
  public Split split(double[] rates, double load) {
    Split.checkRates(rates);
    if (!(load > 0)) {
      throw new InputException("The load is " + Split.text(load) + ", but must be above 0.");
    }
    double capacity = Arrays.stream(rates).sum();
    if (!Split.canCarry(capacity, load)) {
      throw new InputException(
          "The load of %s is at or above the capacity of %s, which is the sum of the rates. Lower the load or add a machine."
              .formatted(Split.text(load), Split.text(capacity)));
    }
    double[] sorted = Arrays.stream(rates).sorted().toArray();
    double level = level(sorted, load);
    return new Split(rates, Arrays.stream(rates).map(rate -> loadAt(rate, level)).toArray());
  }

  /** Every scheme leaves a used machine a spare rate of one common level times this weight. */
  private double weight(double rate) {
    return switch (this) {
      case COOP -> 1;
      case OPTIM -> Math.sqrt(rate);
      case PROP -> rate;
    };
  }

  double loadAt(double rate, double level) {
    return Math.max(0, rate - level * weight(rate));
  }

  /** Takes machines from the fastest down, for as long as the next one would get some load. */
  double level(double[] risingRates, double load) {
    double spare = -load;
    double weights = 0;
    for (int i = risingRates.length - 1; i >= 0; i--) {
      if (weights > 0 && loadAt(risingRates[i], spare / weights) == 0) {
        break;
      }
      spare += risingRates[i];
      weights += weight(risingRates[i]);
    }
    return spare / weights;
  }
}
