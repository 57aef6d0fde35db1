package slotwise.agent.rules.market.game;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import slotwise.env.observe.Observations;

/**
 * The VCG auction of bundles: the feasible set with the highest total value wins, and each winner
 * pays the loss that it causes the others. Ties favour earlier bidders.
 *
 * <p>It is a dynamic programme over reachable states only. Layer i has a node for each capacity
 * that the first i bidders can leave. One pass gives the best value before each node and one the
 * best after, and the two together give the optimum without any one bidder.
 */
public final class KnapsackAuction {
  public static final int MAX_STATES = 4_000_000;

  private static final int NO_ROOM = -1;

  private final Bundles bundles;
  private final int[] layerStart;
  private final boolean[] wins;
  private final long[] payment;
  private final int[] left;
  private VectorSet layer;
  private VectorSet nextLayer;
  private long[] before = new long[1];
  private long[] after = new long[1];
  private int[] ifSkipped = new int[1];
  private int[] ifTaken = new int[1];

  public KnapsackAuction(Bundles bundles) {
    this.bundles = bundles;
    layerStart = new int[bundles.mostBidders() + 2];
    wins = new boolean[bundles.mostBidders()];
    payment = new long[bundles.mostBidders()];
    left = new int[bundles.resources()];
    layer = new VectorSet(left.length);
    nextLayer = new VectorSet(left.length);
  }

  /** The most states that so many bidders can reach on such a capacity. */
  public static double mostStates(int bidders, List<Integer> capacity) {
    double cells = capacity.stream().mapToDouble(units -> units + 1.0).reduce(1, (a, b) -> a * b);
    return IntStream.rangeClosed(0, bidders)
        .mapToDouble(i -> Math.min(cells, Math.pow(2, i)))
        .sum();
  }

  public void solve() {
    spreadForward();
    gatherBackward();
    int node = 0;
    for (int bidder = 0; bidder < bundles.size(); bidder++) {
      long value = FixedPoint.units(bundles.value(bidder));
      wins[bidder] = ifTaken[node] != NO_ROOM && value + after[ifTaken[node]] == after[node];
      payment[bidder] = wins[bidder] ? bestWithout(bidder) - (after[0] - value) : 0;
      node = wins[bidder] ? ifTaken[node] : ifSkipped[node];
    }
  }

  public boolean wins(int bidder) {
    return wins[bidder];
  }

  public double payment(int bidder) {
    return FixedPoint.value(payment[bidder]);
  }

  private void spreadForward() {
    for (int r = 0; r < left.length; r++) {
      left[r] = bundles.capacity(r);
    }
    layer.clear(1);
    layer.add(left);
    layerStart[1] = 1;
    for (int bidder = 0; bidder < bundles.size(); bidder++) {
      spreadLayer(bidder);
      VectorSet done = layer;
      layer = nextLayer;
      nextLayer = done;
    }
  }

  private void spreadLayer(int bidder) {
    int next = layerStart[bidder + 1];
    makeRoom(next + 2 * layer.size());
    Arrays.fill(before, next, next + 2 * layer.size(), 0);
    nextLayer.clear(2 * layer.size());
    long value = FixedPoint.units(bundles.value(bidder));
    for (int i = 0; i < layer.size(); i++) {
      int node = layerStart[bidder] + i;
      layer.copy(i, left);
      ifSkipped[node] = reach(next, before[node]);
      int shortfall = 0;
      for (int r = 0; r < left.length; r++) {
        left[r] -= bundles.demand(bidder, r);
        shortfall |= left[r];
      }
      ifTaken[node] = shortfall < 0 ? NO_ROOM : reach(next, before[node] + value);
    }
    layerStart[bidder + 2] = next + nextLayer.size();
  }

  /** Returns the next layer's node for the capacity in {@code left}. */
  private int reach(int firstNode, long value) {
    int node = firstNode + nextLayer.add(left);
    before[node] = Math.max(before[node], value);
    return node;
  }

  private void gatherBackward() {
    Arrays.fill(after, layerStart[bundles.size()], layerStart[bundles.size() + 1], 0);
    for (int bidder = bundles.size() - 1; bidder >= 0; bidder--) {
      long value = FixedPoint.units(bundles.value(bidder));
      for (int node = layerStart[bidder]; node < layerStart[bidder + 1]; node++) {
        long taken = ifTaken[node] == NO_ROOM ? 0 : value + after[ifTaken[node]];
        after[node] = Math.max(taken, after[ifSkipped[node]]);
      }
    }
  }

  private long bestWithout(int bidder) {
    long best = 0;
    for (int node = layerStart[bidder]; node < layerStart[bidder + 1]; node++) {
      best = Math.max(best, before[node] + after[ifSkipped[node]]);
    }
    return best;
  }

  private void makeRoom(int nodes) {
    if (nodes > before.length) {
      before = Arrays.copyOf(before, Observations.grown(nodes));
      after = new long[before.length];
      ifSkipped = Arrays.copyOf(ifSkipped, before.length);
      ifTaken = Arrays.copyOf(ifTaken, before.length);
    }
  }
}
