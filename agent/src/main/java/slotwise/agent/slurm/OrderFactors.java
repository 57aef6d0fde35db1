package slotwise.agent.slurm;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Expresses an order of jobs as site factors, and changes as few of them as it can. */
public final class OrderFactors {
  /**
   * Every factor is a multiple of this. It outweighs usual priority weights, and is odd enough to
   * tell these factors from anybody else's.
   */
  public static final long STEP = 1_000_003;

  /** Slurm takes factors up to 2^31. */
  private static final long MOST_STEPS = 2_000;

  private OrderFactors() {}

  public static boolean isOurs(long factor) {
    return factor > 0 && factor % STEP == 0 && factor <= MOST_STEPS * STEP;
  }

  /** A factor for each job, falling from the first to the last, given those that jobs have now. */
  public static Map<Long, Long> of(List<Long> order, Map<Long, Long> current) {
    // With a place above the first job and one below the last, which never move.
    long[] steps = new long[order.size() + 2];
    steps[0] = MOST_STEPS + 1;
    for (int i = 1; i <= order.size(); i++) {
      long factor = current.getOrDefault(order.get(i - 1), 0L);
      steps[i] = isOurs(factor) ? factor / STEP : -1;
    }
    int[] keptAbove = longestChain(steps);
    for (int low = steps.length - 1; low > 0; low = keptAbove[low]) {
      int high = keptAbove[low];
      for (int i = high + 1; i < low; i++) {
        steps[i] = steps[low] + (steps[high] - steps[low]) * (low - i) / (low - high);
      }
    }
    Map<Long, Long> factors = new LinkedHashMap<>();
    for (int i = 1; i <= order.size(); i++) {
      factors.put(order.get(i - 1), steps[i] * STEP);
    }
    return factors;
  }

  /** Links the most places that are in order already, with room for those between them. */
  private static int[] longestChain(long[] steps) {
    int[] above = new int[steps.length];
    int[] length = new int[steps.length];
    length[0] = 1;
    for (int low = 1; low < steps.length; low++) {
      for (int high = 0; high < low; high++) {
        if (length[high] > 0
            && length[high] >= length[low]
            && steps[high] - steps[low] >= low - high) {
          length[low] = length[high] + 1;
          above[low] = high;
        }
      }
    }
    return above;
  }
}
