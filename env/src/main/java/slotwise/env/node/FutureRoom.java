package slotwise.env.node;

import java.util.List;
import slotwise.env.workload.JobPart;

/**
 * Some nodes as one waiting job will find them while running jobs end, one after another. It counts
 * the job's pieces as it goes, so asking whether they have room takes no search.
 */
public final class FutureRoom implements Room {
  private final NodeState nodes;
  private final RunningShares shares;
  private final int resources;
  private final int[] free; // [node][resource]
  private final long[] offering; // The nodes with room for a piece of the first part.
  private List<JobPart> parts = List.of();
  private long[] usable = {};
  private long offered;
  private int next;

  public FutureRoom(NodeState nodes) {
    this.nodes = nodes;
    shares = new RunningShares(nodes);
    resources = nodes.layout().resources();
    free = new int[nodes.layout().size() * resources];
    offering = new long[nodes.layout().words()];
  }

  /** Starts from the present. The nodes must lie in the job's partitions. */
  public void begin(List<JobPart> job, long[] usableNodes) {
    shares.catchUp();
    next = 0;
    parts = job;
    usable = usableNodes;
    System.arraycopy(usable, 0, offering, 0, offering.length);
    System.arraycopy(nodes.room().narrow(offering, job.get(0).each()), 0, free, 0, free.length);
    offered = 0;
    for (int node = NodeLayout.next(offering, 0);
        node >= 0;
        node = NodeLayout.next(offering, node + 1)) {
      offered += offer(node);
    }
  }

  /** When a job is next expected to leave one of the nodes, or else Long.MAX_VALUE. */
  public long nextEnd() {
    int at = next;
    while (at < shares.size && !NodeLayout.contains(usable, shares.node[at])) {
      at++;
    }
    next = at;
    return at < shares.size ? shares.job[at].expectedEnd() : Long.MAX_VALUE;
  }

  /** Has the job that {@link #nextEnd} has just found leave that node. */
  public void release() {
    int node = shares.node[next];
    int[] amounts = shares.job[next].nodes().amounts();
    int offset = shares.index[next++] * resources;
    int before = NodeLayout.contains(offering, node) ? offer(node) : 0;
    for (int r = 0; r < resources; r++) {
      free[node * resources + r] += amounts[offset + r];
    }
    int after = offer(node);
    offered += after - before;
    NodeLayout.set(offering, node, after > 0);
  }

  public boolean hasRoom() {
    return parts.size() == 1
        ? offered >= parts.get(0).pieces()
        : nodes.picker().fits(parts, this, usable);
  }

  @Override
  public int[] narrow(long[] among, int[] piece) {
    if (parts.size() == 1) {
      NodeLayout.retain(among, offering);
    }
    return free;
  }

  private int offer(int node) {
    JobPart part = parts.get(0);
    return NodeRoom.offer(free, node * resources, part.each(), part.onePerNode());
  }
}
