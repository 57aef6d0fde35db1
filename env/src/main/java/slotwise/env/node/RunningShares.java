package slotwise.env.node;

import java.util.Arrays;

/**
 * What each running job holds on each of its nodes, in order of expected end. It is a copy in flat
 * arrays, which are far quicker to walk than the tree of a {@link NodeState}.
 */
final class RunningShares {
  RunningJob[] job = {};
  int[] node = {};

  /** The node's place in its job's allocation. */
  int[] index = {};

  int size;

  private final NodeState nodes;
  private long seenChanges = -1;

  RunningShares(NodeState nodes) {
    this.nodes = nodes;
  }

  void catchUp() {
    if (!nodes.tellChangesSince(seenChanges, this::follow)) {
      size = 0;
      nodes.running().forEach(running -> follow(running, -1));
    }
    seenChanges = nodes.changes();
  }

  private void follow(RunningJob changed, int sign) {
    int count = changed.nodes().size();
    int found = Arrays.binarySearch(job, 0, size, changed);
    if (sign > 0) {
      moveTail(found - index[found] + count, -count);
      return;
    }
    int at = -1 - found;
    moveTail(at, count);
    for (int i = 0; i < count; i++) {
      job[at + i] = changed;
      node[at + i] = changed.nodes().node(i);
      index[at + i] = i;
    }
  }

  private void moveTail(int from, int by) {
    if (size + by > job.length) {
      job = Arrays.copyOf(job, 2 * (size + by));
      node = Arrays.copyOf(node, job.length);
      index = Arrays.copyOf(index, job.length);
    }
    System.arraycopy(job, from, job, from + by, size - from);
    System.arraycopy(node, from, node, from + by, size - from);
    System.arraycopy(index, from, index, from + by, size - from);
    size += by;
  }
}
