package slotwise.agent.rules.market.game;

import java.util.Arrays;

/**
 * The Nash bargaining solution for divisible bundles: the shares x, each at most 1, that maximise
 * the sum of value times ln x within the capacity. At the resource prices found here, x is value /
 * (the bundle's price), up to 1.
 */
public final class NashPrices {
  private static final int MAX_SWEEPS = 1_000;
  private static final int MAX_STEPS = 100;
  private static final double TOLERANCE = 1e-9;

  private final Bundles bundles;
  private final double[] price;
  private final double[] otherCost; // Each bundle's price without the resource being priced.
  private double slope;

  public NashPrices(Bundles bundles) {
    this.bundles = bundles;
    price = new double[bundles.resources()];
    otherCost = new double[bundles.mostBidders()];
  }

  /** Clears one resource's market after another, until no price moves. */
  public void solve() {
    Arrays.fill(price, 0);
    boolean moved = true;
    for (int sweep = 0; moved && sweep < MAX_SWEEPS; sweep++) {
      moved = false;
      for (int r = 0; r < price.length; r++) {
        if (bundles.isScarce(r)) {
          double former = price[r];
          price[r] = clearingPrice(r);
          moved |= Math.abs(price[r] - former) > 100 * TOLERANCE * former;
        }
      }
    }
  }

  public double price(int resource) {
    return price[resource];
  }

  /** The bidder's share before it is capped at 1. It is infinite if its bundle is free. */
  public double claim(int bidder) {
    return bundles.value(bidder) / cost(bidder);
  }

  private double cost(int bidder) {
    double cost = 0;
    for (int r = 0; r < price.length; r++) {
      cost += price[r] * bundles.demand(bidder, r);
    }
    return cost;
  }

  /**
   * Newton's method from the former price, falling back on bisection when it leaves the bracket.
   */
  private double clearingPrice(int resource) {
    double guess = price[resource];
    price[resource] = 0;
    double low = 0;
    double high = 0;
    for (int bidder = 0; bidder < bundles.size(); bidder++) {
      otherCost[bidder] = cost(bidder);
      high += bundles.value(bidder) / bundles.capacity(resource);
    }
    double tolerance = TOLERANCE * bundles.capacity(resource);
    if (excessDemand(resource, 0) <= tolerance) {
      return 0;
    }
    for (int step = 0; step < MAX_STEPS; step++) {
      guess = guess > low && guess <= high ? guess : step == 0 ? high : (low + high) / 2;
      double excess = excessDemand(resource, guess);
      if (Math.abs(excess) <= tolerance) {
        break;
      }
      low = excess > 0 ? guess : low;
      high = excess > 0 ? high : guess;
      guess = step == MAX_STEPS - 1 ? high : guess - excess / slope;
    }
    return guess;
  }

  /** Also leaves its derivative in {@code slope}. */
  private double excessDemand(int resource, double unitPrice) {
    double excess = -bundles.capacity(resource);
    slope = 0;
    for (int bidder = 0; bidder < bundles.size(); bidder++) {
      double units = bundles.demand(bidder, resource);
      double cost = otherCost[bidder] + unitPrice * units;
      if (cost <= bundles.value(bidder)) {
        excess += units;
      } else {
        double perCost = units / cost;
        excess += bundles.value(bidder) * perCost;
        slope -= bundles.value(bidder) * perCost * perCost;
      }
    }
    return excess;
  }
}
