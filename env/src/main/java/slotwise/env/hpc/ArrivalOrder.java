package slotwise.env.hpc;

import java.util.Arrays;
import slotwise.env.observe.Observations;

/** The slots of the waiting jobs from the oldest to the newest, as a doubly linked list. */
final class ArrivalOrder {
  private static final int NONE = LogState.NONE;

  private int[] older = new int[0];
  private int[] newer = new int[0];
  private int oldest = NONE;
  private int newest = NONE;

  int oldest() {
    return oldest;
  }

  int after(int slot) {
    return newer[slot];
  }

  void clear() {
    oldest = NONE;
    newest = NONE;
  }

  void add(int slot) {
    if (slot >= older.length) {
      older = Arrays.copyOf(older, Observations.grown(slot + 1));
      newer = Arrays.copyOf(newer, older.length);
    }
    link(newest, slot);
    link(slot, NONE);
  }

  void remove(int slot) {
    link(older[slot], newer[slot]);
  }

  private void link(int first, int second) {
    if (first == NONE) {
      oldest = second;
    } else {
      newer[first] = second;
    }
    if (second == NONE) {
      newest = first;
    } else {
      older[second] = first;
    }
  }
}
