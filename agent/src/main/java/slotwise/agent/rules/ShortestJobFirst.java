package slotwise.agent.rules;

import java.util.random.RandomGenerator;
import slotwise.agent.Policy;
import slotwise.env.Environment;
import slotwise.env.cluster.ClusterState;

/** Starts the shortest job that fits anywhere, and only then asks where. */
final class ShortestJobFirst implements Policy<ClusterState> {
  enum Placement {
    /** The machine that it leaves with the least room. */
    BEST_FIT,
    /** The fastest machine, and of those the best fit. */
    FASTEST
  }

  private final Placement placement;

  ShortestJobFirst(Placement placement) {
    this.placement = placement;
  }

  @Override
  public int choose(ClusterState state, RandomGenerator random) {
    int shortest = -1;
    for (int i = 0; i < state.filledSlots(); i++) {
      int slot = state.filledSlot(i);
      if ((shortest < 0 || state.duration(slot) < state.duration(shortest))
          && state.fitsSomewhere(slot)) {
        shortest = slot;
      }
    }
    return shortest < 0 ? Environment.MOVE_ON : state.action(shortest, machineFor(state, shortest));
  }

  private int machineFor(ClusterState state, int slot) {
    int best = state.firstFit(slot);
    double leastRoom = state.roomLeft(slot, best);
    for (int machine = best + 1; machine < state.machines(); machine++) {
      double faster = placement == Placement.FASTEST ? state.speed(machine) - state.speed(best) : 0;
      if (faster >= 0 && state.fitsNow(slot, machine)) {
        double room = state.roomLeft(slot, machine);
        if (faster > 0 || room < leastRoom) {
          best = machine;
          leastRoom = room;
        }
      }
    }
    return best;
  }
}
