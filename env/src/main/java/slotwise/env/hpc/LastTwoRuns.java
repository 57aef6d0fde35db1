package slotwise.env.hpc;

import java.util.HashMap;
import java.util.Map;

/** The last two run times of each group of jobs. A group is any number that the caller chooses. */
public final class LastTwoRuns {
  private static final long NONE = -1;

  private final Map<Long, long[]> byGroup = new HashMap<>();

  public void clear() {
    byGroup.clear();
  }

  public void add(long group, long seconds) {
    long[] runs = byGroup.computeIfAbsent(spread(group), unused -> new long[] {NONE, NONE});
    runs[0] = runs[1];
    runs[1] = seconds;
  }

  public boolean hasTwo(long group) {
    long[] runs = byGroup.get(spread(group));
    return runs != null && runs[0] != NONE;
  }

  /** Their mean, which is at least a second, or the fallback if the group has none. */
  public int mean(long group, int fallback) {
    long[] runs = byGroup.get(spread(group));
    return runs == null
        ? fallback
        : (int)
            Math.min(
                Integer.MAX_VALUE,
                Math.max(1, runs[0] == NONE ? runs[1] : (runs[0] + runs[1]) / 2));
  }

  /** A long hashes to the xor of its halves, so pairs of small numbers would often collide. */
  private static long spread(long group) {
    return group * 0x9E3779B97F4A7C15L;
  }
}
