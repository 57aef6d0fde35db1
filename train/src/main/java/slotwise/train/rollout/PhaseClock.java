package slotwise.train.rollout;

import java.util.Arrays;
import java.util.Map;

/** One thread's time in each phase. */
@SuppressWarnings("EnumOrdinal")
public final class PhaseClock {
  private final long[] nanos = new long[Phase.values().length];
  private long lapStart;

  public void start() {
    lapStart = System.nanoTime();
  }

  /** Charges the time since the last lap or start. */
  public void lap(Phase phase) {
    long now = System.nanoTime();
    nanos[phase.ordinal()] += now - lapStart;
    lapStart = now;
  }

  /** Adds the seconds in each phase to the totals, and starts again from zero. */
  public void drainInto(Map<Phase, Double> seconds) {
    for (Phase phase : Phase.values()) {
      seconds.merge(phase, nanos[phase.ordinal()] / 1e9, Double::sum);
    }
    Arrays.fill(nanos, 0);
  }
}
