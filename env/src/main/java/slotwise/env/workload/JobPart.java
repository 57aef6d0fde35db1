package slotwise.env.workload;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * What a job asks of nodes: equal pieces, each of which lies on one node of a partition. Four nodes
 * with 8 CPUs each are four pieces, one for each node. 32 tasks that may lie anywhere are 32 pieces
 * of one CPU. Only a heterogeneous job has several parts.
 */
public final class JobPart {
  /** Stands for the partition of a job that may use every node. */
  public static final int ANY_PARTITION = -1;

  private final int partition;
  private final int pieces;
  private final boolean onePerNode;
  private final int[] each;

  /** A piece holds {@code each} of every resource of the cluster, and must hold something. */
  public JobPart(int partition, int pieces, boolean onePerNode, int... each) {
    int least = 0;
    int most = 0;
    for (int amount : each) {
      least = Math.min(least, amount);
      most = Math.max(most, amount);
    }
    if (pieces < 1 || least < 0 || most == 0) {
      throw new IllegalArgumentException("A part needs a piece that holds something");
    }
    this.partition = partition;
    this.pieces = pieces;
    this.onePerNode = onePerNode || pieces == 1;
    this.each = each.clone();
  }

  /** The number of one of the cluster's partitions, or {@link #ANY_PARTITION}. */
  public int partition() {
    return partition;
  }

  public int pieces() {
    return pieces;
  }

  public boolean onePerNode() {
    return onePerNode;
  }

  /** The fewest nodes that could hold it, were they large enough. */
  public int leastNodes() {
    return onePerNode ? pieces : 1;
  }

  /** What one piece holds of each resource. The caller must not change it. */
  public int[] each() {
    return each;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof JobPart part
        && partition == part.partition
        && pieces == part.pieces
        && onePerNode == part.onePerNode
        && Arrays.equals(each, part.each);
  }

  @Override
  public int hashCode() {
    return 31 * (31 * Arrays.hashCode(each) + pieces) + 2 * partition + (onePerNode ? 1 : 0);
  }

  @Override
  public String toString() {
    return pieces
        + (onePerNode ? " nodes of " : " pieces of ")
        + Arrays.toString(each)
        + " in "
        + partition;
  }
}
