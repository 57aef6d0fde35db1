package slotwise.agent.rules.market.game;

/**
 * Bidders that each want one bundle of resources, and the capacity that they compete for. Reused
 * from round to round.
 */
public final class Bundles {
  private final int resources;
  private final int[] capacity;
  private final int[] demand; // [bidder][resource]
  private final double[] value;
  private int size;

  public Bundles(int mostBidders, int resources) {
    this.resources = resources;
    capacity = new int[resources];
    demand = new int[mostBidders * resources];
    value = new double[mostBidders];
  }

  public void clear() {
    size = 0;
  }

  public void setCapacity(int resource, int units) {
    capacity[resource] = units;
  }

  /** Adds a bidder and returns its number. Its demands are set next. */
  public int add(double bidderValue) {
    value[size] = bidderValue;
    return size++;
  }

  public void setDemand(int bidder, int resource, int units) {
    demand[bidder * resources + resource] = units;
  }

  public int size() {
    return size;
  }

  int mostBidders() {
    return value.length;
  }

  int resources() {
    return resources;
  }

  int capacity(int resource) {
    return capacity[resource];
  }

  int demand(int bidder, int resource) {
    return demand[bidder * resources + resource];
  }

  double value(int bidder) {
    return value[bidder];
  }

  /** Whether the bidders together want more of a resource than there is. */
  boolean isScarce(int resource) {
    long wanted = 0;
    for (int bidder = 0; bidder < size; bidder++) {
      wanted += demand(bidder, resource);
    }
    return wanted > capacity[resource];
  }
}
