package slotwise.env.pipeline;

import java.util.Arrays;
import slotwise.env.observe.Observations;

/** The requests that have arrived, numbered in that order, and how far each has come. */
final class ArrivedRequests {
  /** Stands in {@link #settled} for a request that was dropped. */
  static final int DROPPED = -1;

  long[] arrival = new long[0];
  int[] application = new int[0];

  /** The steps that it passes by, as bits. No policy may see them. */
  int[] skipped = new int[0];

  /** The steps that have run, or that it has passed by. */
  int[] settled = new int[0];

  /** The steps at which it waits. */
  int[] queued = new int[0];

  int size;

  int add(long time, int itsApplication, int skippedSteps) {
    if (size == arrival.length) {
      arrival = Arrays.copyOf(arrival, Observations.grown(size));
      application = Arrays.copyOf(application, arrival.length);
      skipped = Arrays.copyOf(skipped, arrival.length);
      settled = Arrays.copyOf(settled, arrival.length);
      queued = Arrays.copyOf(queued, arrival.length);
    }
    arrival[size] = time;
    application[size] = itsApplication;
    skipped[size] = skippedSteps;
    settled[size] = 0;
    queued[size] = 0;
    return size++;
  }

  /** How many arrived after this time. */
  int after(long time) {
    int low = 0;
    for (int high = size; low < high; ) {
      int middle = (low + high) >>> 1;
      if (arrival[middle] > time) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return size - low;
  }
}
