package slotwise.agent.rules.market.game;

import java.util.Arrays;

/**
 * Numbers distinct vectors of ints as they first appear: a hash set that is reused without
 * allocating.
 */
public final class VectorSet {
  private static final int EMPTY = -1;

  private final int width;
  private int[] vectors = new int[0];
  private int[] table = new int[0];
  private int mask;
  private int size;

  public VectorSet(int width) {
    this.width = width;
  }

  /** Empties the set, which may then take up to this many vectors. */
  public void clear(int most) {
    int buckets = 4 * Integer.highestOneBit(Math.max(1, most));
    if (buckets > table.length) {
      table = new int[buckets];
      vectors = new int[buckets / 2 * width];
    }
    Arrays.fill(table, 0, buckets, EMPTY);
    mask = buckets - 1;
    size = 0;
  }

  public int size() {
    return size;
  }

  /** Returns the vector's number, which is the former size if it is new. */
  public int add(int[] vector) {
    int hash = 0;
    for (int entry : vector) {
      hash = (hash + entry) * 0x9E3779B1;
      hash ^= hash >>> 15;
    }
    int bucket = hash & mask;
    for (; table[bucket] != EMPTY; bucket = (bucket + 1) & mask) {
      int from = table[bucket] * width;
      if (Arrays.equals(vectors, from, from + width, vector, 0, width)) {
        return table[bucket];
      }
    }
    System.arraycopy(vector, 0, vectors, size * width, width);
    table[bucket] = size;
    return size++;
  }

  void copy(int number, int[] into) {
    System.arraycopy(vectors, number * width, into, 0, width);
  }
}
