package slotwise.env.node;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import slotwise.env.workload.JobPart;

/**
 * A cluster's nodes and partitions, numbered from 0. A set of nodes is an array of 64-bit words, as
 * from {@code BitSet.toLongArray}. Immutable.
 */
public final class NodeLayout {
  public static final int MAX_NODES = 200_000;

  /**
   * One node.
   *
   * @param capacity the units of each of the cluster's resources
   * @param weight nodes of a lower weight are used first
   * @param partitions the numbers of those that it belongs to
   */
  public record Node(List<Integer> capacity, long weight, List<Integer> partitions) {
    public Node {
      capacity = List.copyOf(capacity);
      partitions = List.copyOf(partitions);
    }
  }

  private final List<Node> nodes;
  private final int resources;
  private final int[] capacity; // [node][resource]
  private final long[] weight;
  // Both count partitions from JobPart.ANY_PARTITION.
  private final long[][] members;
  private final int[][] homes; // By node.
  private final Placement placement;
  private final boolean hasRealNodes;

  /**
   * The nodes must come in order of weight.
   *
   * @param hasRealNodes false if each node only stands for a pool of unknown nodes
   */
  public NodeLayout(List<Node> nodes, int partitions, Placement placement, boolean hasRealNodes) {
    this.nodes = List.copyOf(nodes);
    this.placement = placement;
    this.hasRealNodes = hasRealNodes;
    resources = nodes.get(0).capacity().size();
    capacity =
        nodes.stream()
            .flatMap(node -> node.capacity().stream())
            .mapToInt(Integer::intValue)
            .toArray();
    weight = nodes.stream().mapToLong(Node::weight).toArray();
    members = new long[partitions + 1][words()];
    homes = new int[nodes.size()][];
    for (int node = 0; node < homes.length; node++) {
      if (node > 0 && weight[node] < weight[node - 1]) {
        throw new IllegalArgumentException("Nodes must come in order of weight");
      }
      homes[node] =
          Stream.concat(Stream.of(JobPart.ANY_PARTITION), nodes.get(node).partitions().stream())
              .mapToInt(Integer::intValue)
              .distinct()
              .toArray();
      for (int partition : homes[node]) {
        set(members[partition + 1], node, true);
      }
    }
  }

  public List<Node> nodes() {
    return nodes;
  }

  public int size() {
    return nodes.size();
  }

  public int resources() {
    return resources;
  }

  public int partitions() {
    return members.length - 1;
  }

  public Placement placement() {
    return placement;
  }

  public boolean hasRealNodes() {
    return hasRealNodes;
  }

  /** The length of a set of nodes. */
  public int words() {
    return (nodes.size() + Long.SIZE - 1) / Long.SIZE;
  }

  /**
   * The nodes of a partition or of {@link JobPart#ANY_PARTITION}. The caller must not change them.
   */
  public long[] members(int partition) {
    return members[partition + 1];
  }

  /** What all nodes hold of each resource. */
  public List<Integer> totals() {
    return IntStream.range(0, resources)
        .mapToObj(
            r -> Math.toIntExact(nodes.stream().mapToLong(node -> node.capacity().get(r)).sum()))
        .toList();
  }

  public static boolean contains(long[] set, int node) {
    return (set[node >> 6] & (1L << node)) != 0;
  }

  public static void set(long[] set, int node, boolean contains) {
    set[node >> 6] = contains ? set[node >> 6] | (1L << node) : set[node >> 6] & ~(1L << node);
  }

  /** Takes out of a set the nodes that are not in the other. */
  public static void retain(long[] set, long[] other) {
    for (int word = 0; word < set.length; word++) {
      set[word] &= other[word];
    }
  }

  /** The set's first node from this one on, or -1. */
  public static int next(long[] set, int from) {
    int word = from >> 6;
    long nodes = word < set.length ? set[word] & (-1L << from) : 0;
    while (nodes == 0) {
      if (++word >= set.length) {
        return -1;
      }
      nodes = set[word];
    }
    return word * Long.SIZE + Long.numberOfTrailingZeros(nodes);
  }

  int[] capacity() {
    return capacity;
  }

  long weight(int node) {
    return weight[node];
  }

  /** The node's partitions, and {@link JobPart#ANY_PARTITION}. */
  int[] homes(int node) {
    return homes[node];
  }
}
