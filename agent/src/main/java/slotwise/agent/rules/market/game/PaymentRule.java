package slotwise.agent.rules.market.game;

import java.util.Arrays;
import slotwise.env.InputException;

/**
 * Payments under which a machine does best to report its true rate, when {@link Scheme#OPTIM}
 * splits the load.
 */
public enum PaymentRule {
  /** Vickrey-Clarke-Groves. A machine's cost is the mean number of jobs in it. */
  VCG,
  /** Archer and Tardos (FOCS 2001). A machine's cost is the share of time that it is busy. */
  ARCHER_TARDOS;

  /** What each machine is paid per unit of time. Refuses if the load needs some one machine. */
  public double[] payments(double[] reportedRates, double load) {
    Split split = Scheme.OPTIM.split(reportedRates, load);
    double[] sorted = Arrays.stream(reportedRates).sorted().toArray();
    double totalCost = leastCost(sorted, load);
    double[] payments = new double[sorted.length];
    for (int machine = 0; machine < payments.length; machine++) {
      double[] others = without(sorted, reportedRates[machine]);
      checkReplaceable(machine, others, load);
      if (split.load(machine) > 0) {
        double rent =
            this == VCG
                ? leastCost(others, load) - totalCost
                : loadOverHigherBids(reportedRates[machine], others, load);
        payments[machine] = cost(split, machine) + rent;
      }
    }
    return payments;
  }

  /** What its load costs a machine per unit of time, at the split's rates. */
  public double cost(Split split, int machine) {
    return split.load(machine)
        * (this == VCG ? split.responseTime(machine) : 1 / split.rate(machine));
  }

  private static void checkReplaceable(int machine, double[] others, double load) {
    double capacity = Arrays.stream(others).sum();
    if (!Split.canCarry(capacity, load)) {
      throw new InputException(
          "The payment to machine %d (counting from 0) would be infinite: the others have a capacity of %s, which cannot carry the load of %s without it. Lower the load or add a machine."
              .formatted(machine, Split.text(capacity), Split.text(load)));
    }
  }

  private static double[] without(double[] sorted, double rate) {
    int at = Arrays.binarySearch(sorted, rate);
    double[] others = Arrays.copyOf(sorted, sorted.length - 1);
    System.arraycopy(sorted, at + 1, others, at, others.length - at);
    return others;
  }

  private static double leastCost(double[] risingRates, double load) {
    double level = Scheme.OPTIM.level(risingRates, load);
    double cost = 0;
    for (double rate : risingRates) {
      double share = Scheme.OPTIM.loadAt(rate, level);
      cost += share / (rate - share);
    }
    return cost;
  }

  /**
   * The integral of a machine's load over all bids u above its own, in closed form. With s = 1 /
   * sqrt(u), and the other used machines having a spare rate D and roots of rates that sum to Q,
   * its load is s (sQ - D) / (Q + s). As s rises from where that is 0, the others drop out one by
   * one, slowest first, and each starts a new piece.
   */
  private static double loadOverHigherBids(double rate, double[] risingOthers, double load) {
    double end = Math.sqrt(rate);
    double from = Scheme.OPTIM.level(risingOthers, load);
    double spare = Arrays.stream(risingOthers).sum() - load;
    double roots = Arrays.stream(risingOthers).map(Math::sqrt).sum();
    double area = 0;
    for (int slowest = 0; slowest < risingOthers.length && from < end; slowest++) {
      double root = Math.sqrt(risingOthers[slowest]);
      double discriminant = root * root - 4 * (spare - root * roots);
      double dropsOut = discriminant < 0 ? 0 : (root + Math.sqrt(discriminant)) / 2;
      if (dropsOut > from && root * roots > spare) {
        double to = Math.min(end, dropsOut);
        area +=
            2 * spare / roots * (1 / to - 1 / from)
                + 2
                    * (1 + spare / (roots * roots))
                    * (Math.log1p(roots / from) - Math.log1p(roots / to));
        from = to;
      }
      spare -= risingOthers[slowest];
      roots -= root;
    }
    return area + load * (1 / (from * from) - 1 / rate); // Alone, it carries the whole load.
  }
}
