package slotwise.env.node;

/** The free resources of each node, and their sums by partition. */
public class NodeRoom implements Room {
  final NodeLayout layout;
  final int resources;
  final int[] free; // [node][resource]
  private final int[][] sums; // [partition + 1][resource]

  /** The room of an empty cluster. */
  public NodeRoom(NodeLayout layout) {
    this.layout = layout;
    resources = layout.resources();
    free = layout.capacity().clone();
    sums = new int[layout.partitions() + 1][resources];
    for (int node = 0; node < layout.size(); node++) {
      addToSums(node, 1, free, node * resources);
    }
  }

  @Override
  public int[] narrow(long[] nodes, int[] piece) {
    return free;
  }

  public int free(int node, int resource) {
    return free[node * resources + resource];
  }

  /** What is free in all of a partition. The caller must not change it. */
  public int[] freeIn(int partition) {
    return sums[partition + 1];
  }

  public void copy(NodeRoom other) {
    System.arraycopy(other.free, 0, free, 0, free.length);
    for (int p = 0; p < sums.length; p++) {
      System.arraycopy(other.sums[p], 0, sums[p], 0, resources);
    }
  }

  /** Gives a job's resources back with a sign of 1, and takes them with -1. */
  public void add(int sign, Allocation job) {
    for (int i = 0; i < job.size(); i++) {
      int node = job.node(i);
      for (int r = 0; r < resources; r++) {
        set(node, r, free(node, r) + sign * job.amounts()[i * resources + r]);
      }
      addToSums(node, sign, job.amounts(), i * resources);
    }
  }

  /** How many such pieces a node has room for. */
  int offer(int node, int[] piece, boolean onePerNode) {
    return offer(free, node * resources, piece, onePerNode);
  }

  static int offer(int[] free, int offset, int[] piece, boolean onePerNode) {
    int pieces = onePerNode ? 1 : Integer.MAX_VALUE;
    for (int r = 0; r < piece.length; r++) {
      if (free[offset + r] < piece[r]) {
        return 0;
      }
      pieces = onePerNode || piece[r] == 0 ? pieces : Math.min(pieces, free[offset + r] / piece[r]);
    }
    return pieces;
  }

  void set(int node, int resource, int amount) {
    free[node * resources + resource] = amount;
  }

  private void addToSums(int node, int sign, int[] amounts, int offset) {
    for (int partition : layout.homes(node)) {
      for (int r = 0; r < resources; r++) {
        sums[partition + 1][r] += sign * amounts[offset + r];
      }
    }
  }
}
