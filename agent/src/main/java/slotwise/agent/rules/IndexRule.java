package slotwise.agent.rules;

import java.util.random.RandomGenerator;
import slotwise.agent.Policy;
import slotwise.env.Environment;
import slotwise.env.cluster.ClusterState;

/**
 * Starts the job with the highest priority among those that fit now. Ties go to the lowest slot.
 */
public abstract class IndexRule implements Policy<ClusterState> {
  /** The priority of a job that is not to be started. */
  protected static final double HELD = Double.NEGATIVE_INFINITY;

  protected abstract double priority(ClusterState state, int slot, int machine);

  @Override
  public final int choose(ClusterState state, RandomGenerator random) {
    int best = Environment.MOVE_ON;
    double highest = HELD;
    for (int i = 0; i < state.filledSlots(); i++) {
      int slot = state.filledSlot(i);
      for (int machine = state.firstFit(slot); machine < state.machines(); machine++) {
        if (state.fitsNow(slot, machine)) {
          double priority = priority(state, slot, machine);
          if (priority > highest) {
            highest = priority;
            best = state.action(slot, machine);
          }
        }
      }
    }
    return best;
  }
}
