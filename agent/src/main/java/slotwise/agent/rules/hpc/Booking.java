package slotwise.agent.rules.hpc;

import org.jspecify.annotations.Nullable;
import slotwise.env.cluster.Timeline;
import slotwise.env.hpc.LogState;
import slotwise.env.node.Allocation;

/** A waiting job's place in a {@link Plan}. */
final class Booking {
  final int job;
  final int slot;
  long start = Timeline.NEVER;
  @Nullable Allocation nodes;

  Booking(int job, int slot) {
    this.job = job;
    this.slot = slot;
  }

  /** The action that starts the job now, on its nodes if it has any. */
  int action(LogState state) {
    Allocation chosen = nodes;
    if (chosen != null) {
      state.placeNextWith(next -> next == slot ? chosen : null);
    }
    return state.action(slot, 0);
  }
}
