package slotwise.env.cluster;

import java.util.Arrays;

/**
 * The slots that hold a job. A few slots are kept in rising order. A log's queue may be too deep
 * for that, so there the order is free and the empty slots follow the filled ones.
 */
final class FilledSlots {
  private final boolean rising;
  private int[] slots = new int[0];
  private int[] indexOf = new int[0];
  private int count;

  FilledSlots(boolean rising) {
    this.rising = rising;
  }

  int count() {
    return count;
  }

  int get(int index) {
    return slots[index];
  }

  /** Where the order is free, the slot that must be added next. */
  int nextEmpty() {
    return slots[count];
  }

  void growTo(int size) {
    int before = slots.length;
    slots = Arrays.copyOf(slots, size);
    indexOf = Arrays.copyOf(indexOf, size);
    numberFrom(before);
  }

  void clear() {
    count = 0;
    if (!rising) {
      numberFrom(0);
    }
  }

  void add(int slot) {
    int at = count++;
    for (; rising && at > 0 && slots[at - 1] > slot; at--) {
      slots[at] = slots[at - 1];
    }
    slots[at] = slot;
    indexOf[slot] = at;
  }

  void remove(int slot) {
    count--;
    if (rising) {
      for (int at = 0; at < count; at++) {
        slots[at] = slots[slots[at] < slot ? at : at + 1];
      }
    } else {
      int last = slots[count];
      slots[indexOf[slot]] = last;
      indexOf[last] = indexOf[slot];
      slots[count] = slot;
    }
  }

  private void numberFrom(int first) {
    for (int slot = first; slot < slots.length; slot++) {
      slots[slot] = slot;
    }
  }
}
