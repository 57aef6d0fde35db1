package slotwise.train.algorithm;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;

/** Adds numbered vectors in their numbered order, whichever thread finishes first. */
final class OrderedSum {
  private final Deque<float[]> spare = new ArrayDeque<>();
  private final Map<Integer, float[]> early = new HashMap<>();
  private float[] total = new float[0];
  private int next;

  synchronized void begin(float[] newTotal) {
    total = newTotal;
    next = 0;
  }

  /** A vector to fill and pass to {@link #add}. */
  synchronized float[] borrow() {
    return spare.isEmpty() ? new float[total.length] : spare.pop();
  }

  synchronized void add(int number, float[] vector) {
    early.put(number, vector);
    for (float[] due = early.remove(next); due != null; due = early.remove(++next)) {
      if (next == 0) {
        System.arraycopy(due, 0, total, 0, total.length);
      } else {
        addTo(total, due);
      }
      spare.push(due);
    }
  }

  private static void addTo(float[] sum, float[] vector) {
    for (int i = 0; i < sum.length; i++) {
      sum[i] += vector[i];
    }
  }
}
