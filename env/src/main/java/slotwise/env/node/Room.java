package slotwise.env.node;

/** What a job could take on each node: now, at some later time, or beside a reservation. */
public interface Room {
  int free(int node, int resource);

  /**
   * Narrows down 64 nodes, one for each bit, to those that may have room for a piece. It may keep
   * nodes that have none.
   */
  default long mayHold(int word, long nodes, int[] piece) {
    return nodes;
  }
}
