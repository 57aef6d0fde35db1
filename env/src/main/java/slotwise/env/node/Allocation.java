package slotwise.env.node;

/** What a job holds on each of its nodes. No node comes twice. Immutable. */
public final class Allocation {
  private final int[] nodes;
  private final int[] amounts; // [index][resource]

  /** Takes ownership of the arrays. The amounts are those of each resource on each node in turn. */
  public Allocation(int[] nodes, int[] amounts) {
    this.nodes = nodes;
    this.amounts = amounts;
  }

  public int size() {
    return nodes.length;
  }

  public int node(int index) {
    return nodes[index];
  }

  /** The amounts of each resource on each node in turn. The caller must not change them. */
  public int[] amounts() {
    return amounts;
  }

  /** Whether its nodes hold just this much of each resource together. */
  public boolean addsUpTo(int[] demand) {
    for (int r = 0; r < demand.length; r++) {
      long total = 0;
      for (int at = r; at < amounts.length; at += demand.length) {
        total += amounts[at];
      }
      if (total != demand[r]) {
        return false;
      }
    }
    return true;
  }
}
