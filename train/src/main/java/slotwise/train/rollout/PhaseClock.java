package slotwise.train.rollout;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** One thread's time in each phase. */
public final class PhaseClock {
  private final long[] nanos = new long[Phase.values().length];
  private long lapStart;

  public void start() {
    lapStart = System.nanoTime();
  }

  /** Charges the time since the last lap or start. */
  @SuppressWarnings("EnumOrdinal")
  public void lap(Phase phase) {
    long now = System.nanoTime();
    nanos[phase.ordinal()] += now - lapStart;
    lapStart = now;
  }

  @SuppressWarnings("EnumOrdinal")
  public static Map<Phase, Double> seconds(List<PhaseClock> clocks) {
    Map<Phase, Double> seconds = new EnumMap<>(Phase.class);
    for (Phase phase : Phase.values()) {
      seconds.put(
          phase, clocks.stream().mapToLong(clock -> clock.nanos[phase.ordinal()]).sum() / 1e9);
    }
    return seconds;
  }
}
