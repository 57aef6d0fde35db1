package slotwise.env.cluster;

/**
 * Keeps the few items with the smallest keys, in rising order. Of equal keys, the first offered
 * wins.
 */
public final class TopK {
  private final int[] items;
  private final double[] keys;
  private int size;

  public TopK(int limit) {
    items = new int[limit];
    keys = new double[limit];
  }

  public void clear() {
    size = 0;
  }

  public int size() {
    return size;
  }

  public int item(int index) {
    return items[index];
  }

  boolean wouldKeep(double key) {
    return size < keys.length || key < keys[size - 1];
  }

  public void offer(int item, double key) {
    if (!wouldKeep(key)) {
      return;
    }
    size = Math.min(size + 1, keys.length);
    int at = size - 1;
    for (; at > 0 && keys[at - 1] > key; at--) {
      items[at] = items[at - 1];
      keys[at] = keys[at - 1];
    }
    items[at] = item;
    keys[at] = key;
  }
}
