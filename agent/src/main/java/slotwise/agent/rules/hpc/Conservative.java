package slotwise.agent.rules.hpc;

import java.util.random.RandomGenerator;
import slotwise.agent.Policy;
import slotwise.env.Environment;
import slotwise.env.cluster.ClusterState;
import slotwise.env.hpc.HpcCluster;
import slotwise.env.hpc.LogState;

/**
 * Conservative backfilling: a job starts early only if that delays no job that came before it. The
 * reservations are made in order of arrival, and anew whenever a job finishes or overruns.
 */
final class Conservative implements Policy<ClusterState> {
  /** Only so many of the oldest jobs are planned, which bounds the work at an event. */
  static final int DEPTH = 1_000;

  private final Plan plan;
  private final int[] passed = new int[DEPTH];
  private int seen;
  private int booked;

  Conservative(HpcCluster cluster) {
    plan = new Plan(cluster);
  }

  @Override
  public int choose(ClusterState cluster, RandomGenerator random) {
    var state = (LogState) cluster;
    if (!plan.resume(state)) {
      plan.begin(state);
      seen = 0;
      booked = 0;
    }
    for (int slot = seen == 0 ? state.oldest() : state.nextOldest(passed[seen - 1]);
        slot != LogState.NONE && seen < DEPTH;
        slot = state.nextOldest(slot)) {
      // Bookings only take room away, so they can wait until a job has room without them.
      boolean hasRoom = plan.hasRoomNow(state, slot);
      while (hasRoom && booked < seen) {
        plan.book(state, passed[booked++]);
        hasRoom = plan.hasRoomNow(state, slot);
      }
      if (hasRoom) {
        plan.start(state, slot);
        return state.action(slot, 0);
      }
      passed[seen++] = slot;
    }
    return Environment.MOVE_ON;
  }
}
