package slotwise.env.pipeline;

/**
 * A way to say when a request is due at a stage. A queue is served earliest due first, with ties by
 * arrival.
 */
public enum Due {
  /** On entering the queue, so first in, first out. */
  ENTRY(true),
  /** At the end-to-end deadline. */
  DEADLINE(false),
  /** At that deadline less one and a half times the later stages' time for a lone request. */
  URGENCY(false),
  /** When the budgets so far run out, each in proportion to its stage's time. */
  PROPORTIONAL(false),
  /** When this stage's proportional budget runs out, whatever earlier stages saved or overspent. */
  PROPORTIONAL_UNFORWARDED(true),
  /** As {@link #PROPORTIONAL}, with the same budget for each stage. */
  EQUAL(false),
  EQUAL_UNFORWARDED(true);

  private final boolean countsFromEntry;

  Due(boolean countsFromEntry) {
    this.countsFromEntry = countsFromEntry;
  }

  long of(long arrival, long entry, long offset) {
    return (countsFromEntry ? entry : arrival) + offset;
  }
}
