package slotwise.agent.rules;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import slotwise.env.cluster.ClusterState;

/** The highest priority that each slot's job had on any machine, when last weighed in this tick. */
final class PriorityBounds {
  private static final int NO_JOB = -1;

  private @Nullable ClusterState watched;
  private long moment;
  private int[] rank = new int[0];
  private double[] bound = new double[0];

  /** Forgets everything, unless this is the same tick of the same episode as last time. */
  @SuppressWarnings("ReferenceEquality") // A teacher serves several simulators in turn.
  void watch(ClusterState state) {
    if (watched == state && moment == state.moment()) {
      return;
    }
    watched = state;
    moment = state.moment();
    if (rank.length < state.slots()) {
      rank = new int[state.slots()];
      bound = new double[state.slots()];
    }
    Arrays.fill(rank, NO_JOB);
  }

  double of(ClusterState state, int slot) {
    return rank[slot] == state.rank(slot) ? bound[slot] : Double.POSITIVE_INFINITY;
  }

  void lower(ClusterState state, int slot, double priority) {
    rank[slot] = state.rank(slot);
    bound[slot] = priority;
  }
}
