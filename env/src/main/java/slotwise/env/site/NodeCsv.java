package slotwise.env.site;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import slotwise.env.io.CsvReader;
import slotwise.env.io.NumberParser;
import slotwise.env.io.TableReader;
import slotwise.env.log.Resource;
import slotwise.env.node.NodeLayout;

/** Reads a table with a row for each node, or for each kind of node if it has a count. */
final class NodeCsv {
  private static final List<String> CPUS =
      List.of("cpus", "cpu", "cores", "ncpus", "cpu_num", "cap_cpu");
  private static final String MILLI_CPUS = "cpu_milli";
  private static final List<String> GPUS = List.of("gpus", "gpu", "gpu_num", "num_gpu", "cap_gpu");
  private static final List<String> MEMORY =
      List.of("memory", "memory_mib", "memory_mb", "mem", "realmemory");
  private static final List<String> MEMORY_IN_GIB =
      List.of("memory_gib", "memory_gb", "mem_gb", "cap_mem");

  private final TableReader table;

  private NodeCsv(TableReader table) {
    this.table = table;
  }

  /** Empty if the file is no such table. */
  static Optional<Site> read(Path file) {
    List<String> sizes = Stream.of(CPUS, GPUS, List.of(MILLI_CPUS)).flatMap(List::stream).toList();
    return CsvReader.withAnyColumn(file, sizes).map(table -> new NodeCsv(table).readAll());
  }

  private Site readAll() {
    try (table) {
      int name = column(List.of("name", "node", "nodename", "hostname", "sn", "machine"));
      int partitions = column(List.of("partitions", "partition", "queue"));
      int count = table.column("count");
      int weight = table.column("weight");
      List<Site.Node> nodes = new ArrayList<>();
      while (table.next()) {
        table.refuseExtraCells();
        if (table.text(0).matches("(?i)(grand )?(totals?|sum):?")) {
          continue;
        }
        var node =
            new Site.Node(
                table.text(name),
                Map.of(
                    Resource.CPU,
                        column(CPUS) >= 0
                            ? amount(column(CPUS))
                            : amount(table.column(MILLI_CPUS)) / 1_000,
                    Resource.MEMORY,
                        column(MEMORY) >= 0
                            ? mebibytes(column(MEMORY))
                            : amount(column(MEMORY_IN_GIB)) * 1_024,
                    Resource.GPU, amount(column(GPUS))),
                table.text(weight).isEmpty() ? 1 : table.wholeNumber(weight, 0, Integer.MAX_VALUE),
                Stream.of(table.text(partitions).split("[,; *]+", -1))
                    .filter(one -> !one.isEmpty())
                    .toList());
        if (node.amount(Resource.CPU) + node.amount(Resource.GPU) == 0) {
          throw table.error(
              "this node has neither CPUs nor GPUs. Fill them in, or delete the row.");
        }
        long copies =
            table.text(count).isEmpty() ? 1 : table.wholeNumber(count, 0, NodeLayout.MAX_NODES);
        nodes.addAll(Collections.nCopies((int) copies, node));
        if (nodes.size() > NodeLayout.MAX_NODES) {
          throw table.error("more than " + NodeLayout.MAX_NODES + " nodes, which is the limit.");
        }
      }
      return Site.of(nodes, true);
    }
  }

  private int column(List<String> names) {
    return names.stream()
        .mapToInt(table::column)
        .filter(column -> column >= 0)
        .findFirst()
        .orElse(-1);
  }

  private double amount(int column) {
    return table.text(column).isEmpty()
        ? 0
        : (double) table.wholeNumber(column, 0, Integer.MAX_VALUE);
  }

  private double mebibytes(int column) {
    return table.text(column).matches(".*[KMGTkmgt].*")
        ? NumberParser.mebibytes(table.text(column))
            .orElseThrow(() -> table.notA(column, "MiB, or a size such as 256G"))
        : amount(column);
  }
}
