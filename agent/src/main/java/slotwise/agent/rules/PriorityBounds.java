package slotwise.agent.rules;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import slotwise.env.cluster.ClusterState;

/** For each slot's job, a bound on its priority on any machine, which holds for one tick. */
final class PriorityBounds {
  private static final int NO_JOB = -1;

  private @Nullable ClusterState watched;
  private long moment;
  private long placements;
  private int[] rank = new int[0];
  private double[] bound = new double[0];

  /**
   * Forgets everything, unless at most one job has been placed since the last call, in the same
   * tick of the same episode. Then only the bounds on that job's machine can be out of date.
   */
  @SuppressWarnings("ReferenceEquality") // A teacher serves several simulators in turn.
  void watch(ClusterState state) {
    boolean follows =
        watched == state && moment == state.moment() && state.placements() - placements <= 1;
    watched = state;
    moment = state.moment();
    placements = state.placements();
    if (follows) {
      return;
    }
    if (rank.length < state.slots()) {
      rank = new int[state.slots()];
      bound = new double[state.slots()];
    }
    Arrays.fill(rank, NO_JOB);
  }

  double of(ClusterState state, int slot) {
    return rank[slot] == state.rank(slot) ? bound[slot] : Double.POSITIVE_INFINITY;
  }

  void set(ClusterState state, int slot, double priority) {
    rank[slot] = state.rank(slot);
    bound[slot] = priority;
  }
}
