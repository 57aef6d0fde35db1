package slotwise.env;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToLongFunction;

/**
 * Sorts the jobs of a long log by a number. It boxes nothing, and is so little code that a command
 * spends far less on compiling it than on the library's sorts.
 */
public final class RadixSort {
  private static final int MOST_DIGIT_BITS = 11;

  private RadixSort() {}

  /** The indices from that of the lowest key to that of the highest. Ties keep their order. */
  public static int[] order(long[] keys) {
    int size = keys.length;
    int[] order = new int[size];
    long[] rest = new long[size];
    long varying = 0;
    for (int i = 0; i < size; i++) {
      order[i] = i;
      rest[i] = keys[i] ^ Long.MIN_VALUE; // So that negative keys come first.
      varying |= keys[i] ^ keys[0];
    }
    int bits = Math.min(MOST_DIGIT_BITS, Integer.SIZE - Integer.numberOfLeadingZeros(size));
    int[] nextOrder = new int[size];
    long[] nextRest = new long[size];
    while (varying != 0) {
      int shift = Long.numberOfTrailingZeros(varying);
      int mask = (1 << bits) - 1;
      deal(rest, order, nextRest, nextOrder, shift, firstPlaces(rest, shift, mask));
      varying &= ~((long) mask << shift);
      int[] freeOrder = order;
      long[] freeRest = rest;
      order = nextOrder;
      rest = nextRest;
      nextOrder = freeOrder;
      nextRest = freeRest;
    }
    return order;
  }

  /** The same for the keys of so many indices. */
  public static int[] order(int size, IntToLongFunction key) {
    return order(keys(size, key));
  }

  /** The indices that share each key, from the lowest key on. */
  public static List<int[]> groups(int size, IntToLongFunction key) {
    long[] keys = keys(size, key);
    int[] order = order(keys);
    List<int[]> groups = new ArrayList<>();
    for (int from = 0; from < size; ) {
      int to = endOfGroup(keys, order, from);
      groups.add(Arrays.copyOfRange(order, from, to));
      from = to;
    }
    return groups;
  }

  /** A copy in rising order. */
  public static double[] sorted(double[] values) {
    long[] keys = new long[values.length];
    for (int i = 0; i < keys.length; i++) {
      long bits = Double.doubleToLongBits(values[i]);
      keys[i] = bits < 0 ? bits ^ Long.MAX_VALUE : bits;
    }
    int[] order = order(keys);
    double[] sorted = new double[values.length];
    for (int i = 0; i < sorted.length; i++) {
      sorted[i] = values[order[i]];
    }
    return sorted;
  }

  private static long[] keys(int size, IntToLongFunction key) {
    long[] keys = new long[size];
    Arrays.setAll(keys, key);
    return keys;
  }

  private static int endOfGroup(long[] keys, int[] order, int from) {
    int end = from + 1;
    while (end < order.length && keys[order[end]] == keys[order[from]]) {
      end++;
    }
    return end;
  }

  /** For each value of a digit, how many keys have a lower one. */
  private static int[] firstPlaces(long[] keys, int shift, int mask) {
    int[] places = new int[mask + 1];
    for (long key : keys) {
      places[(int) (key >>> shift) & mask]++;
    }
    for (int digit = 0, before = 0; digit <= mask; digit++) {
      before += places[digit];
      places[digit] = before - places[digit];
    }
    return places;
  }

  private static void deal(
      long[] keys, int[] order, long[] toKeys, int[] toOrder, int shift, int[] places) {
    for (int i = 0; i < keys.length; i++) {
      int place = places[(int) (keys[i] >>> shift) & (places.length - 1)]++;
      toKeys[place] = keys[i];
      toOrder[place] = order[i];
    }
  }
}
