package slotwise.agent.rules.hpc;

import java.util.random.RandomGenerator;
import slotwise.agent.Policy;
import slotwise.agent.hpc.DeadlineGuard;
import slotwise.agent.hpc.GuardSetting;
import slotwise.agent.hpc.PerCluster;
import slotwise.env.Environment;
import slotwise.env.cluster.ClusterState;
import slotwise.env.hpc.LogState;
import slotwise.env.hpc.QueueSearch;

/** Starts whatever fits in some order, as long as the oldest job can still keep its deadline. */
final class Guarded implements Policy<ClusterState> {
  private final QueueSearch queue;
  private final PerCluster<DeadlineGuard> guards;

  Guarded(QueueSearch.Order order, GuardSetting setting) {
    queue = new QueueSearch(order, 1);
    guards = new PerCluster<>(state -> new DeadlineGuard(setting, state, true));
  }

  @Override
  public int choose(ClusterState cluster, RandomGenerator random) {
    var state = (LogState) cluster;
    if (!state.mayFitAny()) {
      return Environment.MOVE_ON;
    }
    DeadlineGuard guard = guards.of(state);
    guard.update();
    return action(state, guard, queue.first(state, guard));
  }

  /** Starts the oldest job if it is due or no other may start, and else the one in this slot. */
  static int action(LogState state, DeadlineGuard guard, int preferred) {
    int slot = preferred;
    if ((slot == LogState.NONE || guard.isDue()) && state.fitsNow(state.oldest(), 0)) {
      slot = state.oldest();
    }
    return slot == LogState.NONE ? Environment.MOVE_ON : state.action(slot, 0);
  }
}
