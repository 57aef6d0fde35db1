package slotwise.env.cluster;

import slotwise.env.Environment;
import slotwise.env.observe.Features;

/** {@link Features} of a waiting job on a machine. Moving on is described by zeros. */
public interface JobFeatures extends Features<ClusterState> {
  /**
   * Writes the numbers that describe starting this slot's job on this machine.
   *
   * @param values {@link #width()} zeros
   */
  void describe(ClusterState state, int slot, int machine, double[] values);

  @Override
  default void describe(ClusterState state, int action, double[] values) {
    if (action != Environment.MOVE_ON && state.isFilled(state.slotOf(action))) {
      describe(state, state.slotOf(action), state.machineOf(action), values);
    }
  }
}
