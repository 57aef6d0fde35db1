package slotwise.agent.rules.market.game;

/** A sealed-bid second-price auction, reused from sale to sale. Of equal bids, the first wins. */
public final class SecondPriceAuction {
  public static final int NOBODY = -1;

  private int winner = NOBODY;
  private double highest;
  private double price;

  /** Starts a sale. Only a bid above the reserve counts, and a lone bidder pays the reserve. */
  public void open(double reserve) {
    winner = NOBODY;
    highest = reserve;
    price = reserve;
  }

  public void bid(int bidder, double amount) {
    if (amount > highest) {
      price = highest;
      highest = amount;
      winner = bidder;
    } else if (amount > price) {
      price = amount;
    }
  }

  public int winner() {
    return winner;
  }

  /** The second-highest bid so far. No bid at or below it changes anything. */
  public double price() {
    return price;
  }
}
