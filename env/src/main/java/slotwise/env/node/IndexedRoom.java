package slotwise.env.node;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * A {@link NodeRoom} that finds the nodes with room 64 at a time. For each resource and each of
 * some amounts, four to a doubling, it keeps the set of nodes that have at least so much free.
 */
final class IndexedRoom extends NodeRoom {
  private final int levels;
  private final long[] atLeast; // [word][resource][level]

  IndexedRoom(NodeLayout layout) {
    super(layout);
    levels = level(IntStream.of(free).max().orElseThrow()) + 1;
    atLeast = new long[layout.words() * resources * levels];
    index();
  }

  @Override
  public long mayHold(int word, long nodes, int[] piece) {
    long left = nodes;
    for (int r = 0; r < resources && left != 0; r++) {
      int level = level(piece[r]);
      left &= level < levels ? atLeast[(word * resources + r) * levels + level] : 0;
    }
    return left;
  }

  @Override
  public void copy(NodeRoom other) {
    super.copy(other);
    index();
  }

  @Override
  void set(int node, int resource, int amount) {
    int before = level(free(node, resource));
    int after = level(amount);
    flip(node, resource, Math.min(before, after) + 1, Math.max(before, after));
    super.set(node, resource, amount);
  }

  private void index() {
    Arrays.fill(atLeast, 0);
    for (int node = 0; node < layout.size(); node++) {
      for (int r = 0; r < resources; r++) {
        flip(node, r, 0, level(free(node, r)));
      }
    }
  }

  private void flip(int node, int resource, int lowest, int highest) {
    int base = ((node >> 6) * resources + resource) * levels;
    for (int at = base + lowest; at <= base + highest; at++) {
      atLeast[at] ^= 1L << node;
    }
  }

  /** A float's exponent and two bits of its fraction. */
  private static int level(int amount) {
    return amount == 0
        ? 0
        : 1 + ((Float.floatToRawIntBits((float) amount) - Float.floatToRawIntBits(1f)) >> 21);
  }
}
