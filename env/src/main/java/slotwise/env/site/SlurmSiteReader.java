package slotwise.env.site;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import slotwise.env.log.Resource;
import slotwise.env.node.NodeLayout;

/** Reads nodes and partitions from slurm.conf, or from what scontrol shows of them. */
final class SlurmSiteReader {
  private static final String NODE = "nodename";
  private static final String PARTITION = "partitionname";
  private static final Pattern GPUS = Pattern.compile("(?i)gpu(?::[^:]+)*?(?::(\\d{1,6}))?");

  private final List<SlurmRecord> records;
  private final Map<String, SlurmRecord> nodes = new LinkedHashMap<>();
  private final Map<String, SlurmRecord> partitions = new LinkedHashMap<>();
  private final Map<String, SlurmRecord> nodeSets = new HashMap<>();
  private final Map<String, SlurmRecord> defaults = new HashMap<>();
  private final Map<String, Set<String>> partitionsOfNode = new HashMap<>();

  SlurmSiteReader(Path file) {
    records = SlurmRecord.read(file);
  }

  Site read() {
    boolean isShown = records.stream().anyMatch(record -> record.has("CPUTot"));
    List<SlurmRecord> settings = new ArrayList<>();
    for (SlurmRecord record : isShown ? joined() : records) {
      switch (record.kind()) {
        case NODE -> define(record, nodes);
        case PARTITION -> define(record, partitions);
        case "nodeset" -> nodeSets.put(record.text("NodeSet"), record);
        default -> settings.add(record);
      }
    }
    partitions.forEach(
        (name, partition) -> membersOf(partition).forEach(node -> partitionsOf(node).add(name)));
    Optional<SlurmConf> conf =
        isShown ? Optional.empty() : Optional.of(SlurmConf.of(settings, partitions.values()));
    boolean countsMemory = conf.map(SlurmConf::countsMemory).orElse(true);
    Site site =
        Site.of(
            nodes.keySet().stream()
                .filter(name -> !record(name).text("State").equalsIgnoreCase("FUTURE"))
                .map(name -> node(name, countsMemory))
                .toList(),
            true);
    return new Site(
        site.nodes(),
        Stream.concat(partitions.keySet().stream(), site.partitionNames().stream())
            .distinct()
            .map(this::partition)
            .toList(),
        true,
        conf);
  }

  /** scontrol spreads a node or a partition over several lines. */
  private List<SlurmRecord> joined() {
    List<SlurmRecord> joined = new ArrayList<>();
    for (SlurmRecord record : records) {
      if (joined.isEmpty() || record.kind().equals(NODE) || record.kind().equals(PARTITION)) {
        joined.add(record);
      } else {
        record.values().forEach(joined.get(joined.size() - 1).values()::putIfAbsent);
      }
    }
    return joined;
  }

  private void define(SlurmRecord line, Map<String, SlurmRecord> defined) {
    String names = line.text(line.kind());
    SlurmRecord record = line.over(defaults.getOrDefault(line.kind(), line));
    if (names.equalsIgnoreCase("DEFAULT")) {
      defaults.put(line.kind(), record);
      return;
    }
    for (String name : HostList.expand(names, line::error)) {
      if (defined.put(name, record) != null) {
        throw line.error(name + " is defined twice.");
      }
    }
    if (defined.size() > NodeLayout.MAX_NODES) {
      throw line.error("more than " + NodeLayout.MAX_NODES + " nodes, which is the limit.");
    }
  }

  private List<String> membersOf(SlurmRecord partition) {
    List<String> members = new ArrayList<>();
    for (String name : HostList.expand(partition.text("Nodes"), partition::error)) {
      SlurmRecord set = nodeSets.get(name);
      if (set != null) {
        members.addAll(HostList.expand(set.text("Nodes"), set::error));
        nodes.keySet().stream()
            .filter(node -> set.has("Feature") && features(node).contains(set.text("Feature")))
            .forEach(members::add);
      } else if (name.equalsIgnoreCase("ALL")) {
        members.addAll(nodes.keySet());
      } else if (nodes.containsKey(name)) {
        members.add(name);
      } else if (!name.equals("(null)") && !name.isBlank()) {
        throw partition.error(
            "the partition has the node " + name + ", which no NodeName line defines.");
      }
    }
    return members;
  }

  private List<String> features(String node) {
    return List.of(
        (record(node).text("Features") + "," + record(node).text("Feature")).split(",", -1));
  }

  private SlurmRecord record(String node) {
    return Objects.requireNonNull(nodes.get(node));
  }

  private Set<String> partitionsOf(String node) {
    return partitionsOfNode.computeIfAbsent(node, unused -> new LinkedHashSet<>());
  }

  private Site.Node node(String name, boolean countsMemory) {
    SlurmRecord node = record(name);
    double threads = (double) node.whole("ThreadsPerCore", 1);
    double sockets =
        (double) node.whole("Sockets", node.whole("Boards", 1) * node.whole("SocketsPerBoard", 1));
    double cpus =
        Stream.of("CPUTot", "CPUs", "Procs")
            .filter(node::has)
            .mapToDouble(key -> (double) node.whole(key, 0))
            .findFirst()
            .orElse(sockets * (double) node.whole("CoresPerSocket", 1) * threads);
    // Slurm gives a node 1 MiB unless it is told otherwise, which only suits a site that counts
    // none.
    long memory = node.whole("RealMemory", 1) - node.whole("MemSpecLimit", 0);
    Stream.of(node.text("Partitions").split(",", -1))
        .filter(one -> !one.isEmpty())
        .forEach(partitionsOf(name)::add);
    return new Site.Node(
        name,
        Map.of(
            Resource.CPU, Math.max(0, cpus - (double) node.whole("CoreSpecCount", 0) * threads),
            Resource.MEMORY, countsMemory && memory > 1 ? (double) memory : 0,
            Resource.GPU, gpus(node.text("Gres"))),
        node.whole("Weight", 1),
        List.copyOf(partitionsOf(name)));
  }

  /** gpu:a100:2(S:0,1),gpu:v100:1,mps:100 has three GPUs. */
  private static double gpus(String gres) {
    return Stream.of(gres.replaceAll("\\([^()]*\\)", "").split(",", -1))
        .map(GPUS::matcher)
        .filter(Matcher::matches)
        .mapToInt(found -> found.group(1) == null ? 1 : Integer.parseInt(found.group(1)))
        .sum();
  }

  private Site.Partition partition(String name) {
    SlurmRecord record = partitions.getOrDefault(name, new SlurmRecord(Map.of(), ""));
    long both = record.whole("Priority", 1);
    return new Site.Partition(
        name,
        (int) record.whole("PriorityTier", both),
        (int) record.whole("PriorityJobFactor", both));
  }
}
