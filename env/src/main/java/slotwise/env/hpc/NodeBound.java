package slotwise.env.hpc;

import java.util.List;
import slotwise.env.node.NodeState;
import slotwise.env.workload.JobPart;

/** The least that each of some waiting jobs asks of nodes, going by their first parts. */
final class NodeBound {
  final int[] piece;
  int nodes;
  int partition; // That of all their parts, or else ANY_PARTITION.
  List<JobPart> parts = List.of(); // Empty for several jobs.

  NodeBound(int resources) {
    piece = new int[resources];
  }

  void describe(List<JobPart> job) {
    JobPart first = job.get(0);
    parts = job;
    System.arraycopy(first.each(), 0, piece, 0, piece.length);
    nodes = first.leastNodes();
    partition = job.size() == 1 ? first.partition() : JobPart.ANY_PARTITION;
  }

  void summarise(NodeBound one, NodeBound other) {
    for (int r = 0; r < piece.length; r++) {
      piece[r] = Math.min(one.piece[r], other.piece[r]);
    }
    nodes = Math.min(one.nodes, other.nodes);
    partition = one.partition == other.partition ? one.partition : JobPart.ANY_PARTITION;
  }

  /** Exact for one job. For several, false only if none of them fits now. */
  boolean mayFit(NodeState state) {
    return parts.isEmpty()
        ? state.picker().hasNodes(state.room(), state.layout().members(partition), piece, nodes)
        : state.picker().fits(parts, state.room(), state.all());
  }
}
