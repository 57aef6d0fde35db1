package slotwise.agent.rules;

import java.util.random.RandomGenerator;
import slotwise.agent.Policy;
import slotwise.env.Environment;
import slotwise.env.cluster.ClusterState;

/** Starts jobs strictly in order of arrival: none passes a job that does not fit. */
public final class FirstComeFirstServed implements Policy<ClusterState> {
  @Override
  public int choose(ClusterState state, RandomGenerator random) {
    int oldest = 0;
    for (int slot = 1; slot < state.slots(); slot++) {
      if (state.isFilled(slot)
          && (!state.isFilled(oldest) || state.rank(slot) < state.rank(oldest))) {
        oldest = slot;
      }
    }
    for (int machine = 0; machine < state.machines(); machine++) {
      if (state.fitsNow(oldest, machine)) {
        return state.action(oldest, machine);
      }
    }
    return Environment.MOVE_ON;
  }
}
