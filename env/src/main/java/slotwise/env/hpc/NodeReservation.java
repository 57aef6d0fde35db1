package slotwise.env.hpc;

import org.jspecify.annotations.Nullable;
import slotwise.env.node.Allocation;
import slotwise.env.node.NodeState;
import slotwise.env.node.Outlook;

/** The half of an {@link EasyReservation} that a cluster of nodes needs. */
final class NodeReservation {
  final NodeState nodes;
  Object strictness = new Object();
  private final Outlook outlook;
  private final int[] spare; // What stays free in all beside the job when it starts.
  private @Nullable QueueGroup unplanned; // The job, until the outlook has been moved to its start.
  private int job = LogState.NONE;
  private int partition;
  private long start;
  private long releases;

  NodeReservation(NodeState nodes) {
    this.nodes = nodes;
    outlook = new Outlook(nodes);
    spare = new int[nodes.layout().resources()];
  }

  /**
   * Returns the job's start. One that fits now needs no outlook, unless another job asks for room.
   */
  long makeFor(QueueGroup reserved, long notBefore, boolean fitsNow) {
    long promised = start;
    unplanned = reserved;
    start = notBefore;
    partition = reserved.bound().partition;
    if (!fitsNow || reserved.bound().parts.size() > 1) {
      plan();
    }
    if (job != reserved.firstRank || start != promised || releases != nodes.releases()) {
      strictness = new Object();
    }
    job = reserved.firstRank;
    releases = nodes.releases();
    return start;
  }

  /** Whether one of the jobs might start now and run on beside it. Exact for one job. */
  boolean mayRunBeside(QueueGroup jobs) {
    plan();
    NodeBound bound = jobs.bound();
    return jobs.mayFitIn(spare)
        && (bound.partition != partition || outlook.maySpare(jobs.leastDemand))
        && (bound.parts.isEmpty()
            ? outlook.mayHaveRoomBeside(bound.partition, bound.piece, bound.nodes)
            : outlook.fitsBeside(bound.parts));
  }

  @Nullable Allocation pickBeside(QueueGroup other) {
    plan();
    return outlook.pickBeside(other.bound().parts);
  }

  private void plan() {
    if (unplanned != null) {
      start = outlook.moveTo(unplanned.bound().parts, start);
      for (int r = 0; r < spare.length; r++) {
        spare[r] = outlook.free()[r] - unplanned.leastDemand[r];
      }
      unplanned = null;
    }
  }
}
