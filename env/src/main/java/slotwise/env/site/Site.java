package slotwise.env.site;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import slotwise.env.InputException;
import slotwise.env.log.Resource;
import slotwise.env.node.NodeLayout;

/**
 * A cluster as its operator knows it, with names and in CPUs, MiB and GPUs.
 *
 * @param partitions in order of their numbers; with none, every job may use every node
 * @param hasRealNodes false if each node only stands for a pool of unknown nodes
 * @param slurm the scheduler's settings, if the site was read from a slurm.conf
 */
public record Site(
    List<Node> nodes, List<Partition> partitions, boolean hasRealNodes, Optional<SlurmConf> slurm) {
  /** A node. Those of a lower weight are used first. */
  public record Node(
      String name, Map<Resource, Double> capacity, long weight, List<String> partitions) {
    public double amount(Resource resource) {
      return capacity.getOrDefault(resource, 0.0);
    }
  }

  /** A partition, with Slurm's PriorityTier and PriorityJobFactor. */
  public record Partition(String name, int tier, int jobFactor) {}

  public Site {
    nodes = nodes.stream().sorted(Comparator.comparingLong(Node::weight)).toList();
    partitions = List.copyOf(partitions);
  }

  /** A site whose partitions are those that its nodes name, all of equal priority. */
  static Site of(List<Node> nodes, boolean hasRealNodes) {
    return new Site(
        nodes,
        nodes.stream()
            .flatMap(node -> node.partitions().stream())
            .distinct()
            .map(name -> new Partition(name, 1, 1))
            .toList(),
        hasRealNodes,
        Optional.empty());
  }

  public List<String> partitionNames() {
    return partitions.stream().map(Partition::name).toList();
  }

  public double total(Resource resource) {
    return nodes.stream().mapToDouble(node -> node.amount(resource)).sum();
  }

  /**
   * The site with more or, for a negative count, fewer nodes.
   *
   * @param like a node's name, or a partition's for its commonest node, or empty for the site's
   */
  public Site withMoreNodes(String like, int count, Function<String, InputException> error) {
    List<Node> among =
        nodes.stream().filter(node -> like.isEmpty() || node.partitions().contains(like)).toList();
    if (among.isEmpty()) {
      among = nodes.stream().filter(node -> node.name().equals(like)).toList();
    }
    Node model =
        among.stream()
            .collect(
                Collectors.groupingBy(Site::unnamed, LinkedHashMap::new, Collectors.counting()))
            .entrySet()
            .stream()
            .max(Map.Entry.comparingByValue())
            .orElseThrow(() -> error.apply("no partition or node is named " + like + "."))
            .getKey();
    int[] alike =
        IntStream.range(0, nodes.size())
            .filter(node -> unnamed(nodes.get(node)).equals(model))
            .toArray();
    if (-count > alike.length
        || nodes.size() + count < 1
        || nodes.size() + count > NodeLayout.MAX_NODES) {
      throw error.apply(
          "the cluster has %d such nodes, and must keep from 1 to %d nodes in all."
              .formatted(alike.length, NodeLayout.MAX_NODES));
    }
    List<Node> changed = new ArrayList<>(nodes);
    changed.addAll(alike[alike.length - 1] + 1, Collections.nCopies(Math.max(0, count), model));
    for (int i = 1; i <= -count; i++) {
      changed.remove(alike[alike.length - i]);
    }
    return new Site(changed, partitions, hasRealNodes, slurm);
  }

  private static Node unnamed(Node node) {
    return new Node("", node.capacity(), node.weight(), node.partitions());
  }
}
