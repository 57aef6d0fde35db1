package slotwise.env.node;

import java.util.Arrays;
import java.util.stream.Stream;

/**
 * A {@link NodeRoom} that finds the nodes with room 64 at a time. For each resource and each of
 * some amounts, four to a doubling, it keeps the set of nodes that have at least so much free.
 */
final class IndexedRoom extends NodeRoom {
  /** Amounts that are more doublings than this below the largest node's are not told apart. */
  private static final int DOUBLINGS = 8;

  private final int[] shift; // By resource.
  private final long[][][] atLeast; // [resource][level]

  IndexedRoom(NodeLayout layout) {
    super(layout);
    shift = new int[resources];
    atLeast = new long[resources][][];
    for (int r = 0; r < resources; r++) {
      int most = 1;
      for (int node = 0; node < layout.size(); node++) {
        most = Math.max(most, free(node, r));
      }
      shift[r] = Math.max(0, Math.getExponent((float) most) - DOUBLINGS);
      atLeast[r] = new long[level(r, most) + 1][layout.words()];
    }
    index();
  }

  @Override
  public int[] narrow(long[] nodes, int[] piece) {
    // Logs have three resources at most, so one pass over the set will do.
    long[] first = nodesFor(piece, 0);
    long[] second = nodesFor(piece, Math.min(1, resources - 1));
    long[] last = nodesFor(piece, resources - 1);
    for (int word = 0; word < nodes.length; word++) {
      nodes[word] &= first[word] & second[word] & last[word];
    }
    return free;
  }

  @Override
  public void copy(NodeRoom other) {
    super.copy(other);
    index();
  }

  @Override
  void set(int node, int resource, int amount) {
    flip(node, resource, free(node, resource), amount);
    super.set(node, resource, amount);
  }

  private long[] nodesFor(int[] piece, int resource) {
    return atLeast[resource][
        Math.min(level(resource, piece[resource]), atLeast[resource].length - 1)];
  }

  private void index() {
    for (int r = 0; r < resources; r++) {
      Stream.of(atLeast[r]).forEach(nodes -> Arrays.fill(nodes, 0));
      Arrays.fill(atLeast[r][0], -1L);
      for (int node = 0; node < layout.size(); node++) {
        flip(node, r, 0, free(node, r));
      }
    }
  }

  private void flip(int node, int resource, int one, int other) {
    int highest = level(resource, Math.max(one, other));
    for (int level = level(resource, Math.min(one, other)) + 1; level <= highest; level++) {
      atLeast[resource][level][node >> 6] ^= 1L << node;
    }
  }

  /**
   * The first amounts have a level each. Then it is a float's exponent and two bits of its
   * fraction.
   */
  private int level(int resource, int amount) {
    int coarse = amount >> shift[resource];
    return coarse < 4
        ? coarse
        : 4 + ((Float.floatToRawIntBits((float) coarse) - Float.floatToRawIntBits(4f)) >> 21);
  }
}
