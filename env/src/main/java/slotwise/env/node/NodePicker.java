package slotwise.env.node;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import slotwise.env.workload.JobPart;

/**
 * Says whether a job has room on some nodes, and chooses them by the cluster's {@link Placement}.
 */
public final class NodePicker {
  private static final int NONE = -1;

  private final NodeLayout layout;
  private final int resources;
  private final long[] open; // The nodes that may have room for the part in hand.
  private final int[] taken; // [node][resource], by the job in hand.
  private final int[] rest; // Of one node that the job in hand has taken from.
  private final int[] chosen;
  private final long[] isChosen;
  private final long[] ranking;
  private int count;
  private int[] free = {}; // [node][resource], in the room in hand.

  public NodePicker(NodeLayout layout) {
    this.layout = layout;
    resources = layout.resources();
    open = new long[layout.words()];
    taken = new int[layout.size() * resources];
    rest = new int[resources];
    chosen = new int[layout.size()];
    isChosen = new long[layout.words()];
    ranking = new long[layout.size()];
  }

  /** Whether so many of these nodes each have room for the piece. */
  public boolean hasNodes(Room in, long[] among, int[] piece, int wanted) {
    return wanted <= 0 || (openUp(in, among, among, piece, wanted) && offers(piece, true, wanted));
  }

  /** Whether {@link #pick} would find nodes. */
  public boolean fits(List<JobPart> parts, Room in, long[] allowed) {
    return parts.size() == 1 ? holds(parts.get(0), in, allowed) : pick(parts, in, allowed) != null;
  }

  /** Chooses among the allowed nodes, part by part, or returns null. It changes no room. */
  public @Nullable Allocation pick(List<JobPart> parts, Room in, long[] allowed) {
    boolean fits = true;
    for (int i = 0; fits && i < parts.size(); i++) {
      JobPart part = parts.get(i);
      fits = holds(part, in, allowed);
      if (fits) {
        switch (layout.placement()) {
          case CONSECUTIVE -> takeRuns(part);
          case FIRST_FIT -> takeInOrder(part, part.pieces(), 0, layout.size());
          case BEST_FIT -> takeRanked(part, 1);
          case LEAST_LOADED -> takeRanked(part, -1);
        }
      }
    }
    int[] amounts = new int[count * resources];
    for (int i = 0; i < count; i++) {
      System.arraycopy(taken, chosen[i] * resources, amounts, i * resources, resources);
      Arrays.fill(taken, chosen[i] * resources, (chosen[i] + 1) * resources, 0);
      isChosen[chosen[i] >> 6] = 0;
    }
    int[] nodes = Arrays.copyOf(chosen, count);
    count = 0;
    return fits ? new Allocation(nodes, amounts) : null;
  }

  private boolean holds(JobPart part, Room in, long[] allowed) {
    return openUp(in, layout.members(part.partition()), allowed, part.each(), part.leastNodes())
        && offers(part.each(), part.onePerNode(), part.pieces());
  }

  /** Whether the open nodes have room for so many pieces. */
  private boolean offers(int[] piece, boolean onePerNode, int pieces) {
    long missing = pieces;
    for (int node = nextOpen(0); node != NONE && missing > 0; node = nextOpen(node + 1)) {
      missing -= offer(node, piece, onePerNode);
    }
    return missing <= 0;
  }

  /** Returns whether at least so many nodes are open. */
  private boolean openUp(Room in, long[] partition, long[] allowed, int[] piece, int wanted) {
    System.arraycopy(partition, 0, open, 0, open.length);
    if (allowed != partition && allowed != layout.members(JobPart.ANY_PARTITION)) {
      NodeLayout.retain(open, allowed);
    }
    free = in.narrow(open, piece);
    int nodes = 0;
    for (int word = 0; word < open.length && nodes < wanted; word++) {
      nodes += Long.bitCount(open[word]);
    }
    return nodes >= wanted;
  }

  private int nextOpen(int from) {
    return NodeLayout.next(open, from);
  }

  private int offer(int node, int[] piece, boolean onePerNode) {
    if (count == 0 || !NodeLayout.contains(isChosen, node)) {
      return NodeRoom.offer(free, node * resources, piece, onePerNode);
    }
    Arrays.setAll(rest, r -> left(node, r));
    return NodeRoom.offer(rest, 0, piece, onePerNode);
  }

  private int left(int node, int resource) {
    return free[node * resources + resource]
        - (count == 0 ? 0 : taken[node * resources + resource]);
  }

  /** Returns how many pieces are still missing. */
  private int take(JobPart part, int missing, int node) {
    int pieces = Math.min(missing, offer(node, part.each(), part.onePerNode()));
    NodeLayout.set(open, node, false);
    if (pieces > 0 && !NodeLayout.contains(isChosen, node)) {
      NodeLayout.set(isChosen, node, true);
      chosen[count++] = node;
    }
    for (int r = 0; r < resources; r++) {
      taken[node * resources + r] += pieces * part.each()[r];
    }
    return missing - pieces;
  }

  private int takeInOrder(JobPart part, int wanted, int from, int to) {
    int missing = wanted;
    for (int node = nextOpen(from);
        node != NONE && node < to && missing > 0;
        node = nextOpen(node + 1)) {
      missing = take(part, missing, node);
    }
    return missing;
  }

  /** With a sign of 1 the fullest nodes come first, and with -1 the emptiest. */
  private void takeRanked(JobPart part, int sign) {
    int nodes = 0;
    int first = 0;
    for (int node = nextOpen(0); node != NONE; node = nextOpen(node + 1)) {
      if (offer(node, part.each(), true) > 0) {
        ranking[nodes] = (((long) sign * left(node, 0)) << Integer.SIZE) | node;
        first = ranking[nodes] < ranking[first] ? nodes : first;
        nodes++;
      }
    }
    int missing = take(part, part.pieces(), (int) ranking[first]);
    if (missing > 0) {
      Arrays.sort(ranking, 0, nodes);
    }
    for (int i = 1; missing > 0; i++) {
      missing = take(part, missing, (int) ranking[i]);
    }
  }

  private void takeRuns(JobPart part) {
    int missing = part.pieces();
    while (missing > 0) {
      int runs = rankRuns(part, missing);
      // The largest runs go first, until one of those that are left can hold the rest.
      Arrays.sort(ranking, 0, runs);
      do {
        missing = takeRun(part, missing, (int) ranking[--runs]);
      } while (runs > 0 && missing > (ranking[runs - 1] >> Integer.SIZE));
    }
  }

  /**
   * Looks at the runs of neighbouring open nodes of the lowest weight. It ranks the smallest that
   * holds the missing pieces, or else all of them by the pieces that they hold.
   */
  private int rankRuns(JobPart part, int missing) {
    int runs = 0;
    long least = Long.MAX_VALUE;
    long exact = (long) missing * part.each()[0];
    int from = nextOpen(0);
    long weight = layout.weight(from);
    while (from != NONE && layout.weight(from) == weight && least > exact) {
      long pieces = 0;
      long processors = 0;
      int node = from;
      for (; processors < least && joinsRun(node, weight, part); node++) {
        int offered = part.onePerNode() ? 1 : offer(node, part.each(), false);
        pieces += offered;
        processors += part.onePerNode() ? left(node, 0) : (long) offered * part.each()[0];
      }
      if (pieces >= missing && processors < least) {
        least = processors;
        runs = 0;
        ranking[runs++] = ~from & 0xFFFF_FFFFL;
      } else if (pieces > 0 && least == Long.MAX_VALUE) {
        ranking[runs++] = (pieces << Integer.SIZE) | (~from & 0xFFFF_FFFFL);
      }
      while (processors >= least && joinsRun(node, weight, part)) {
        node++;
      }
      from = nextOpen(Math.max(node, from + 1));
    }
    return runs == 0 ? rankRuns(part, missing) : runs;
  }

  /** Also closes a node that turns out to have no room. */
  private boolean joinsRun(int node, long weight, JobPart part) {
    if (node == layout.size()
        || !NodeLayout.contains(open, node)
        || layout.weight(node) != weight) {
      return false;
    }
    if (offer(node, part.each(), true) == 0) {
      NodeLayout.set(open, node, false);
      return false;
    }
    return true;
  }

  /**
   * Takes the fullest node of the run that holds all that is missing, or else its nodes in order.
   */
  private int takeRun(JobPart part, int missing, int rankedAs) {
    int from = ~rankedAs; // Inverted, so that the first of equal runs ranks highest.
    long exact = (long) missing * part.each()[0];
    int best = NONE;
    int to = from;
    for (; joinsRun(to, layout.weight(from), part); to++) {
      if (part.onePerNode() && missing > 1 && to - from == missing) {
        break;
      }
      if ((best == NONE || left(to, 0) < left(best, 0))
          && offer(to, part.each(), part.onePerNode()) >= missing) {
        best = to;
        if (left(best, 0) == exact) {
          break;
        }
      }
    }
    return best == NONE ? takeInOrder(part, missing, from, to) : take(part, missing, best);
  }
}
