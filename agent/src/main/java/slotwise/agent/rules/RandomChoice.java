package slotwise.agent.rules;

import java.util.random.RandomGenerator;
import slotwise.agent.Policy;
import slotwise.env.Environment;
import slotwise.env.cluster.ClusterState;

/** Picks evenly among all slots and moving on, as DeepRM's random agent does. It may reserve. */
public final class RandomChoice implements Policy<ClusterState> {
  @Override
  public int choose(ClusterState state, RandomGenerator random) {
    int slot = random.nextInt(state.slots() + 1);
    return slot == state.slots()
        ? Environment.MOVE_ON
        : state.action(slot, random.nextInt(state.machines()));
  }
}
