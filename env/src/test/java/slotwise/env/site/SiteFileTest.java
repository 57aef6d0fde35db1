package slotwise.env.site;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import slotwise.env.InputException;
import slotwise.env.log.Resource;
import slotwise.env.node.Placement;

class SiteFileTest {
  @TempDir Path folder;

  private Site read(String text) throws IOException {
    return SiteFile.read(Files.writeString(folder.resolve("cluster.txt"), text));
  }

  private static List<String> described(Site site) {
    return site.nodes().stream()
        .map(
            node ->
                "%s %.0f %.0f %.0f %s"
                    .formatted(
                        node.name(),
                        node.amount(Resource.CPU),
                        node.amount(Resource.MEMORY),
                        node.amount(Resource.GPU),
                        node.partitions()))
        .toList();
  }

  @Test
  void readsASlurmConfAsSitesWriteIt() throws IOException {
    Files.writeString(
        folder.resolve("nodes.conf"),
        "NodeName=g1 Sockets=2 CoresPerSocket=4 ThreadsPerCore=2 Feature=ib Gres=gpu:a100:2,gpu:v100:1,mps:100\n");

    Site site =
        read(
            """
            # NodeName=old CPUs=1
            SelectTypeParameters=CR_Core_Memory,CR_LLN
            PreemptType=preempt/qos
            TopologyPlugin=topology/none
            PriorityMaxAge = 1-12   # A day and a half.
            SchedulerParameters=bf_interval=10,\\
              bf_busy_nodes,bf_continue
            NodeName=DEFAULT RealMemory=1000 MemSpecLimit=100
            nodename=c[08-09],d CPUs=4 Weight=9 Reason="was State=FUTURE"
            NodeName=later CPUs=4 State=FUTURE
            Include /etc/elsewhere/nodes.conf
            NodeSet=fast Feature=ib
            PartitionName=DEFAULT PriorityTier=3
            PartitionName=all Nodes=ALL OverSubscribe=FORCE:2
            PartitionName=some Nodes=fast,d PriorityTier=5
            """);

    assertThat(described(site))
        .containsExactly(
            "g1 16 900 3 [all, some]",
            "c08 4 900 0 [all]",
            "c09 4 900 0 [all]",
            "d 4 900 0 [all, some]");
    assertThat(site.partitions())
        .containsExactly(new Site.Partition("all", 3, 1), new Site.Partition("some", 5, 1));
    SlurmConf conf = site.slurm().orElseThrow();
    assertThat(conf.priorities().maxAge()).isEqualTo(36 * 3_600);
    assertThat(conf.backfill().interval()).isEqualTo(10);
    assertThat(conf.placement()).isEqualTo(Placement.LEAST_LOADED);
    assertThat(conf.notModelled())
        .containsExactly("PreemptType", "bf_busy_nodes", "a partition's OverSubscribe");
  }

  @Test
  void memoryCountsOnlyWhereSlurmSetsItAside() throws IOException {
    assertThat(described(read("SelectTypeParameters=CR_Core\nNodeName=a CPUs=2 RealMemory=500\n")))
        .containsExactly("a 2 0 0 []");
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n   ", " "})
  void readsWhatScontrolShowsOnManyLinesOrOne(String gap) throws IOException {
    Site site =
        read(
            String.join(
                gap,
                "NodeName=g1 Arch=x86_64 CoresPerSocket=1",
                "CPUAlloc=0 CPUTot=8",
                "AllocTRES=",
                "Gres=gpu:a100:4(S:0,1)",
                "OS=Linux 6.1 #1 SMP",
                "RealMemory=64000 AllocMem=0",
                "State=DOWN",
                "Partitions=gpu,all \n\nNodeName=c1",
                "CPUTot=4",
                "Gres=(null)",
                "RealMemory=2000\n"));

    assertThat(described(site)).containsExactly("g1 8 64000 4 [gpu, all]", "c1 4 2000 0 []");
    assertThat(site.slurm()).isEmpty();
  }

  @Test
  void readsTablesOfNodes() throws IOException {
    assertThat(
            described(
                read(
                    "sn,cpu_milli,memory_mib,gpu,model\nn0,32000,262144,2,T4\nTotal,32000,262144,2,\n")))
        .containsExactly("n0 32 262144 2 []");
    assertThat(described(read("Name;CPUs;Memory;Partitions;Count\nc;8;2G;a,b;2\n")))
        .containsExactly("c 8 2048 0 [a, b]", "c 8 2048 0 [a, b]");
  }

  @ParameterizedTest
  @CsvSource({
    "ClusterName=x, found no nodes",
    "'name,cpus\nc1,', neither CPUs nor GPUs",
    "NodeName=c[1-9999999999], at most 200000 nodes",
    "NodeName=c[3-1], is not a list",
    "NodeName=c[1, is not a list",
    "NodeName=c CPUs=many, line 1: CPUs is many",
    "'NodeName=c,c', defined twice",
    "PartitionName=p Nodes=c, no NodeName line",
    "PriorityMaxAge=soon, must be minutes",
    "Include cluster.txt, in a circle",
    "Include other.conf, Put a copy beside"
  })
  void refusesWhatItCannotRead(String line, String message) {
    assertThatThrownBy(() -> read(line + "\n"))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(message);
  }

  @Test
  void expandsHostLists() {
    assertThat(HostList.expand("r[1-2]n[09-10],g1,c[1,3]x", InputException::new))
        .containsExactly("r1n09", "r1n10", "r2n09", "r2n10", "g1", "c1x", "c3x");
  }
}
