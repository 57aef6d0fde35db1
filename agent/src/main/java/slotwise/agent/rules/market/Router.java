package slotwise.agent.rules.market;

import java.util.Arrays;
import java.util.random.RandomGenerator;
import slotwise.agent.Policy;
import slotwise.env.Environment;
import slotwise.env.cluster.ClusterSpec;
import slotwise.env.cluster.ClusterState;
import slotwise.env.cluster.Timeline;

/**
 * Sends each job, as it comes into view, to one machine, so that the machines get fixed shares of
 * the jobs: every job adds its shares to their credits, and the richest that could run it takes it
 * and loses 1. Each machine runs its shortest job first. While there is a backlog it also reserves
 * ahead, or one slow machine's queue would fill the slots and idle the rest.
 */
public class Router implements Policy<ClusterState> {
  private final double[] shares;
  private final double[] credit;
  private final int[] machineOf; // [slot]
  // By slot: the moment at which the job was last found not to fit. Room only shrinks within one.
  private final long[] noRoomNow;
  private final long[] noRoomAhead;
  private final ArrivalCursor unrouted = new ArrivalCursor();
  private int routed;
  private int waiting;

  public Router(ClusterSpec cluster, double[] shares) {
    this.shares = shares;
    credit = new double[shares.length];
    machineOf = new int[cluster.slots()];
    noRoomNow = new long[cluster.slots()];
    noRoomAhead = new long[cluster.slots()];
  }

  @Override
  public void beginEpisode() {
    Arrays.fill(credit, 0);
    unrouted.rewind();
    routed = 0;
    waiting = 0;
  }

  @Override
  public final int choose(ClusterState state, RandomGenerator random) {
    for (; waiting < state.filledSlots(); waiting++) {
      route(state, unrouted.next(state));
    }
    int shortest = shortestWithin(state, 0, noRoomNow);
    if (shortest < 0 && state.backlog() > 0) {
      shortest = shortestWithin(state, Integer.MAX_VALUE, noRoomAhead);
    }
    if (shortest < 0) {
      return Environment.MOVE_ON;
    }
    waiting--;
    return state.action(shortest, machineOf[shortest]);
  }

  /** Jobs routed in this episode. */
  final int routed() {
    return routed;
  }

  private int shortestWithin(ClusterState state, int maxDelay, long[] noRoom) {
    int shortest = -1;
    for (int i = 0; i < state.filledSlots(); i++) {
      int slot = state.filledSlot(i);
      if (noRoom[slot] != state.moment()
          && (shortest < 0 || state.duration(slot) < state.duration(shortest))) {
        if (state.earliestStart(slot, machineOf[slot], maxDelay) == Timeline.NEVER) {
          noRoom[slot] = state.moment();
        } else {
          shortest = slot;
        }
      }
    }
    return shortest;
  }

  private void route(ClusterState state, int slot) {
    int richest = -1;
    for (int machine = 0; machine < credit.length; machine++) {
      credit[machine] += shares[machine];
      if ((richest < 0 || credit[machine] > credit[richest])
          && state.fitsWhenEmpty(slot, machine)) {
        richest = machine;
      }
    }
    credit[richest]--;
    machineOf[slot] = richest;
    noRoomNow[slot] = -1;
    noRoomAhead[slot] = -1;
    routed++;
  }
}
