package slotwise.env.hpc;

import org.jspecify.annotations.Nullable;
import slotwise.env.node.Allocation;
import slotwise.env.node.NodeState;
import slotwise.env.node.Outlook;
import slotwise.env.workload.JobPart;

/** The half of an {@link EasyReservation} that a cluster of nodes needs. */
final class NodeReservation {
  final NodeState nodes;
  private final Outlook outlook;
  // What stays free beside the job when it starts.
  private final int[] spareInPartition;
  private int partition;

  NodeReservation(NodeState nodes) {
    this.nodes = nodes;
    outlook = new Outlook(nodes);
    spareInPartition = new int[nodes.layout().resources()];
  }

  /** Returns the job's start, and fills in what the whole cluster will have to spare then. */
  long makeFor(QueueGroup job, long notBefore, int[] spare) {
    long start = outlook.moveTo(job.bound().parts, notBefore);
    partition = job.bound().partition;
    for (int r = 0; r < spare.length; r++) {
      spare[r] = outlook.freeIn(JobPart.ANY_PARTITION)[r] - job.leastDemand[r];
      spareInPartition[r] = outlook.freeIn(partition)[r] - job.leastDemand[r];
    }
    return start;
  }

  /** Whether one of the jobs might start now and run on beside it. Exact for one job. */
  boolean mayRunBeside(QueueGroup jobs) {
    NodeBound bound = jobs.bound();
    return (bound.partition != partition || jobs.mayFitIn(spareInPartition))
        && outlook.mayHaveRoomBeside(bound.partition, bound.piece, bound.nodes)
        && (bound.parts.isEmpty() || outlook.fitsBeside(bound.parts));
  }

  @Nullable Allocation pickBeside(QueueGroup job) {
    return outlook.pickBeside(job.bound().parts);
  }
}
