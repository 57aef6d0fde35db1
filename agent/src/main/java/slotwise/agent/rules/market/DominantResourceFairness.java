package slotwise.agent.rules.market;

import java.util.Arrays;
import java.util.random.RandomGenerator;
import slotwise.agent.Policy;
import slotwise.env.Environment;
import slotwise.env.cluster.ClusterSpec;
import slotwise.env.cluster.ClusterState;
import slotwise.env.cluster.PlacedJobs;

/**
 * Starts the oldest fitting job of the tenant with the lowest dominant share (Ghodsi et al., NSDI
 * 2011).
 */
public final class DominantResourceFairness implements Policy<ClusterState> {
  private final DominantShares shares;
  private long[] held = new long[0]; // [tenant][resource]; kept only for tenants that wait.

  public DominantResourceFairness(ClusterSpec cluster) {
    shares = new DominantShares(cluster);
  }

  @Override
  public int choose(ClusterState state, RandomGenerator random) {
    countHoldings(state);
    int best = -1;
    double lowest = Double.POSITIVE_INFINITY;
    for (int i = 0; i < state.filledSlots(); i++) {
      int slot = state.filledSlot(i);
      double share = shares.of(held, state.labels(slot).tenant() * state.resources());
      boolean ahead = share < lowest || (share == lowest && state.rank(slot) < state.rank(best));
      if (ahead && state.fitsSomewhere(slot)) {
        best = slot;
        lowest = share;
      }
    }
    return best < 0 ? Environment.MOVE_ON : state.action(best, state.firstFit(best));
  }

  private void countHoldings(ClusterState state) {
    int resources = state.resources();
    for (int i = 0; i < state.filledSlots(); i++) {
      int from = state.labels(state.filledSlot(i)).tenant() * resources;
      if (from >= held.length) {
        held = new long[2 * (from + resources)];
      }
      Arrays.fill(held, from, from + resources, 0);
    }
    for (int machine = 0; machine < state.machines(); machine++) {
      PlacedJobs jobs = state.placed(machine);
      for (int job = 0; job < jobs.size(); job++) {
        int from = jobs.labels(job).tenant() * resources;
        for (int r = 0; r < resources && from < held.length; r++) {
          held[from + r] += jobs.demand(job, r);
        }
      }
    }
  }
}
