package slotwise.agent.rules.market;

import java.util.stream.IntStream;
import slotwise.env.cluster.ClusterSpec;

/** Measures demands against the whole cluster. */
final class DominantShares {
  private final double[] capacity;

  DominantShares(ClusterSpec cluster) {
    capacity =
        IntStream.range(0, cluster.resources().size())
            .mapToDouble(cluster::totalCapacity)
            .toArray();
  }

  /** The largest share of any resource, for the amounts that start at this offset. */
  double of(long[] amounts, int offset) {
    double largest = 0;
    for (int r = 0; r < capacity.length; r++) {
      largest = Math.max(largest, amounts[offset + r] / capacity[r]);
    }
    return largest;
  }
}
