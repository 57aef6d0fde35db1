package slotwise.agent.rules.diego;

import java.util.Arrays;
import java.util.random.RandomGenerator;
import slotwise.agent.Policy;
import slotwise.env.Environment;
import slotwise.env.cluster.ClusterSpec;
import slotwise.env.cluster.ClusterState;
import slotwise.env.workload.JobLabels;

/**
 * Cloud Foundry's auctioneer. It places first instances, then tasks, then further instances by
 * rising index, and within each the larger memory first. If no further instance waits, tasks go
 * first. It ignores durations and speeds.
 */
public final class Diego implements Policy<ClusterState> {
  private final DiegoCells cells;
  private final int maxStarts;
  private final boolean[] refused; // Jobs that found no free container in this tick.
  private int starts;

  public Diego(ClusterSpec cluster, DiegoOptions options) {
    cells = new DiegoCells(cluster, options);
    maxStarts = options.maxStarts();
    refused = new boolean[cluster.slots()];
  }

  @Override
  public int choose(ClusterState state, RandomGenerator random) {
    for (int slot = nextInOrder(state);
        slot >= 0 && starts < maxStarts;
        slot = nextInOrder(state)) {
      int cell = cells.best(state, slot);
      if (cell != DiegoCells.NONE) {
        starts++;
        return state.action(slot, cell);
      }
      refused[slot] = true;
    }
    starts = 0;
    Arrays.fill(refused, false);
    return Environment.MOVE_ON;
  }

  private int nextInOrder(ClusterState state) {
    int taskTurn = hasFurtherInstances(state) ? 1 : -1;
    int next = -1;
    long lowest = Long.MAX_VALUE;
    for (int i = 0; i < state.filledSlots(); i++) {
      int slot = state.filledSlot(i);
      JobLabels job = state.labels(slot);
      long turn = cells.isTask(job) ? taskTurn : 2L * job.instance();
      long order = (turn << Integer.SIZE) - state.demand(slot, cells.memory());
      if (order < lowest && !refused[slot] && state.fitsSomewhere(slot)) {
        next = slot;
        lowest = order;
      }
    }
    return next;
  }

  private static boolean hasFurtherInstances(ClusterState state) {
    for (int i = 0; i < state.filledSlots(); i++) {
      if (state.labels(state.filledSlot(i)).instance() > 0) {
        return true;
      }
    }
    return false;
  }
}
