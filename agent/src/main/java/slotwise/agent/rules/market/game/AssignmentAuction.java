package slotwise.agent.rules.market.game;

import java.util.Arrays;
import slotwise.env.observe.Observations;

/**
 * The VCG auction for bidders that want one item each: a maximum-weight matching with Clarke
 * payments.
 *
 * <p>It is the Hungarian method on kinds of bidders and kinds of items, each with a count. Bidders
 * enter in turn and prices rise from 0 no more than they must, so they end as the lowest that clear
 * the market, and those are the Clarke payments (Leonard, 1983). Ties favour earlier bidders and
 * items.
 */
public final class AssignmentAuction {
  private static final int NONE = -1;
  private static final long UNREACHED = Long.MAX_VALUE;

  private final int[] unserved;
  private final long[] utility;
  private final long[] bidderDistance;
  private final int[] givesUp; // The item through which a search reached this kind of bidder.
  private final int[] reachedBidders;
  private final int[] unsold;
  private final long[] price;
  private final long[] itemDistance;
  private final int[] wantedBy; // The kind of bidder through which a search reached this item.
  private final int[] frontier; // The items still open in a search come first.
  private long[] value = new long[0]; // [bidder][item]
  private int[] sold = new int[0]; // [item][bidder]
  private int bidders;
  private int items;
  private int reached;
  private int open;

  public AssignmentAuction(int mostBidderKinds, int mostItemKinds) {
    unserved = new int[mostBidderKinds];
    utility = new long[mostBidderKinds];
    bidderDistance = new long[mostBidderKinds];
    givesUp = new int[mostBidderKinds];
    reachedBidders = new int[mostBidderKinds];
    unsold = new int[mostItemKinds];
    price = new long[mostItemKinds];
    itemDistance = new long[mostItemKinds];
    wantedBy = new int[mostItemKinds];
    frontier = new int[mostItemKinds];
  }

  /** Starts a round in which every value is 0. The count of each kind is set next. */
  public void clear(int bidderKinds, int itemKinds) {
    bidders = bidderKinds;
    items = itemKinds;
    if (bidders * items > value.length) {
      value = new long[Observations.grown(bidders * items)];
      sold = new int[value.length];
    }
    Arrays.fill(value, 0, bidders * items, 0);
    Arrays.fill(sold, 0, bidders * items, 0);
    Arrays.fill(price, 0, items, 0);
  }

  public void setBidders(int kind, int count) {
    unserved[kind] = count;
  }

  public void setItems(int kind, int count) {
    unsold[kind] = count;
  }

  /** A bidder is never given an item that it values at 0. */
  public void setValue(int bidder, int item, double amount) {
    value[bidder * items + item] = FixedPoint.units(amount);
  }

  public void solve() {
    Arrays.fill(bidderDistance, 0, bidders, UNREACHED);
    for (int bidder = 0; bidder < bidders; bidder++) {
      utility[bidder] = 0;
      for (int item = 0; item < items; item++) {
        utility[bidder] = Math.max(utility[bidder], value[bidder * items + item] - price[item]);
      }
      while (unserved[bidder] > 0 && utility[bidder] > 0) {
        serve(bidder);
      }
    }
  }

  /** How many items of a kind go to a kind of bidder. */
  public int sold(int bidder, int item) {
    return sold[item * bidders + bidder];
  }

  public double price(int item) {
    return FixedPoint.value(price[item]);
  }

  /** Finds the cheapest chain of swaps that ends in an unsold item or in a bidder who gives up. */
  private void serve(int newcomer) {
    Arrays.fill(itemDistance, 0, items, UNREACHED);
    for (open = 0; open < items; open++) {
      frontier[open] = open;
    }
    reached = 0;
    reach(newcomer, NONE, 0);
    int quitter = newcomer;
    long rise = utility[newcomer];
    for (int item = closeNearest(rise); item != NONE; item = closeNearest(rise)) {
      if (unsold[item] > 0) {
        raisePrices(itemDistance[item]);
        swapAlong(newcomer, wantedBy[item], item);
        return;
      }
      for (int holder = 0; holder < bidders; holder++) {
        if (sold(holder, item) > 0 && bidderDistance[holder] == UNREACHED) {
          reach(holder, item, itemDistance[item]);
          if (itemDistance[item] + utility[holder] < rise) {
            rise = itemDistance[item] + utility[holder];
            quitter = holder;
          }
        }
      }
    }
    raisePrices(rise);
    swapAlong(newcomer, quitter, NONE);
  }

  private void reach(int bidder, int heldItem, long distance) {
    bidderDistance[bidder] = distance;
    givesUp[bidder] = heldItem;
    reachedBidders[reached++] = bidder;
    for (int i = 0; i < open; i++) {
      int item = frontier[i];
      long worth = value[bidder * items + item];
      long through = distance + utility[bidder] + price[item] - worth;
      if (worth > 0 && through < itemDistance[item]) {
        itemDistance[item] = through;
        wantedBy[item] = bidder;
      }
    }
  }

  /** Takes the nearest open item off the frontier, an unsold one if there is a tie. */
  private int closeNearest(long limit) {
    int nearest = NONE;
    long least = limit;
    boolean isUnsold = true;
    for (int i = 0; i < open; i++) {
      long distance = itemDistance[frontier[i]];
      if (distance < least || (distance == least && !isUnsold && unsold[frontier[i]] > 0)) {
        nearest = i;
        least = distance;
        isUnsold = unsold[frontier[i]] > 0;
      }
    }
    if (nearest == NONE) {
      return NONE;
    }
    int item = frontier[nearest];
    frontier[nearest] = frontier[--open];
    frontier[open] = item;
    return item;
  }

  private void raisePrices(long rise) {
    for (int i = open; i < items; i++) {
      price[frontier[i]] += rise - itemDistance[frontier[i]];
    }
    for (int i = 0; i < reached; i++) {
      utility[reachedBidders[i]] -= rise - bidderDistance[reachedBidders[i]];
      bidderDistance[reachedBidders[i]] = UNREACHED;
    }
  }

  /** Moves as many bidders as the chain allows. Its last takes an unsold item, or NONE. */
  private void swapAlong(int newcomer, int last, int unsoldItem) {
    int count =
        unsoldItem == NONE ? unserved[newcomer] : Math.min(unserved[newcomer], unsold[unsoldItem]);
    for (int bidder = last; bidder != newcomer; bidder = wantedBy[givesUp[bidder]]) {
      count = Math.min(count, sold(bidder, givesUp[bidder]));
    }
    if (unsoldItem != NONE) {
      unsold[unsoldItem] -= count;
      sold[unsoldItem * bidders + last] += count;
    }
    for (int bidder = last; bidder != newcomer; bidder = wantedBy[givesUp[bidder]]) {
      sold[givesUp[bidder] * bidders + bidder] -= count;
      sold[givesUp[bidder] * bidders + wantedBy[givesUp[bidder]]] += count;
    }
    unserved[newcomer] -= count;
  }
}
