package slotwise.env.node;

/** What a job could take on each node: now, at some later time, or beside a reservation. */
public interface Room {
  /**
   * Takes nodes without room for a piece out of a set, though perhaps not all of them. Returns what
   * is free, by node and then resource, which need only be true of the nodes that are left.
   */
  int[] narrow(long[] nodes, int[] piece);
}
