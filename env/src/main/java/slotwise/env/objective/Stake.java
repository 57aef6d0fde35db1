package slotwise.env.objective;

import slotwise.env.cluster.ClusterState;
import slotwise.env.observe.ExtraInputs;
import slotwise.env.observe.Features;

/**
 * What a waiting job stands to lose under an objective. A network sees it as further inputs, and
 * the objective's own rules go by it.
 */
public interface Stake extends ExtraInputs<ClusterState> {
  /**
   * How much it matters that the job starts soon. It is about 1 for a usual job, and 0 if not at
   * all.
   */
  double urgency(ClusterState state, int slot);

  /** What the job loses by starting on this machine at the later time and not the earlier one. */
  double loss(ClusterState state, int slot, int machine, long earlier, long later);

  /** Such as "deadlines". */
  String inWords();

  /** How many numbers {@link #describe} writes. */
  int ownWidth();

  /** Writes what it means to the job itself to start there and then. */
  void describe(ClusterState state, int slot, int machine, long start, double[] values);

  @Override
  default int width() {
    return ownWidth() + StakeFeatures.SHARED;
  }

  @Override
  default Features<ClusterState> newFeatures() {
    return new StakeFeatures(this);
  }

  /** Rises from 0 towards 2, and is 1 at {@code half}. */
  static double rising(double value, double half) {
    return 2 - 2 * half / (value + half);
  }
}
