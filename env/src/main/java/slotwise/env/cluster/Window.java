package slotwise.env.cluster;

import java.util.stream.IntStream;

/**
 * How much of the queue and of the future a policy saw in training, and when it had to start a job.
 * A simulator that embeds the policy keeps to these. {@link ClusterSpec} explains each of them.
 */
public record Window(int slots, int backlog, int horizon, int patience) {
  private static final int LIMIT = 1_000_000;
  private static final long HOLD_HORIZONS = 10;

  public Window {
    if (!IntStream.of(slots - 1, backlog, horizon - 2, patience)
        .allMatch(size -> size >= 0 && size <= LIMIT)) {
      throw new IllegalArgumentException("it declares an absurd queue or horizon");
    }
  }

  /**
   * After so many ticks in a slot, a job keeps a learned policy from moving on whenever it fits.
   */
  public static long longestHold(int horizon) {
    return HOLD_HORIZONS * horizon;
  }

  /** A log replay has no window, and gets the largest one. */
  public static Window of(Cluster cluster) {
    return cluster instanceof ClusterSpec spec
        ? new Window(
            Math.min(spec.slots(), LIMIT),
            spec.backlog(),
            Math.min(spec.horizon(), LIMIT),
            spec.patience())
        : new Window(LIMIT, 0, LIMIT, 0);
  }
}
