package slotwise.experiment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import slotwise.env.InputException;
import slotwise.eval.hpc.LogMetrics;
import slotwise.experiment.config.Config;
import slotwise.experiment.log.LogKeys;
import slotwise.experiment.result.Fields;

/** A log on its own cluster, through the config keys that an operator would set. */
class SiteReplayTest {
  private static final Path RESOURCES = Path.of("src/test/resources");
  private static final long HOUR = 3_600;

  @TempDir Path folder;

  private static Config config(Path log, String... settings) {
    return Configs.load("hpc-log")
        .withWorkload(log)
        .with("eval.part=all", "eval.baselines=easy")
        .with(settings);
  }

  private static Config export(String name, String... settings) {
    Path own = RESOURCES.resolve("slurm").resolve(name);
    return config(own.resolve("sacct.txt.gz"), "cluster.file=" + own.resolve("slurm.conf"))
        .with(settings);
  }

  private static Path log(String name) {
    return RESOURCES.resolve("logs").resolve(name + ".sacct");
  }

  private static EvaluationResult<LogMetrics> run(Config config) {
    return Evaluation.of(Kinds.LOG, config).threads(1).run();
  }

  private static Map<String, Long> waits(Config config) {
    List<Object[]> rows = new ArrayList<>();
    Evaluation.of(Kinds.LOG, config).threads(1).onScheduleRows(rows::add).run();
    return rows.stream()
        .skip(1)
        .collect(Collectors.toMap(row -> (String) row[2], row -> (long) row[5] - (long) row[4]));
  }

  private static Fields closestRule(EvaluationResult<LogMetrics> result) {
    return (Fields) result.findings().summary().data().get("closestRule");
  }

  @ParameterizedTest
  @CsvSource({
    "stock, 0.15, 0.9",
    "fifo, 0.15, 0.9",
    "conf, 0.15, 0.9",
    "mixed, 0.25, 0.8",
    "tiers, 0.25, 0.8"
  })
  void theSlurmRuleGivesTheWaitsOfARealSlurm(String name, double error, double correlation) {
    Fields fit = closestRule(run(export(name, "eval.baselines=slurm")));

    assertThat((double) fit.get("meanWaitError")).isBetween(-error, error);
    assertThat((double) fit.get("correlation")).isGreaterThan(correlation);
  }

  @Test
  void aSlurmConfBringsInTheSlurmRuleAndTheVerdictComparesWithIt() {
    Config config = export("conf").with(LogKeys.BASELINES, LogKeys.BASELINES.defaultValue());

    EvaluationResult<LogMetrics> result =
        Evaluation.of(Kinds.LOG, config).policy("fcfs").threads(1).run();

    assertThat(closestRule(result))
        .containsEntry("rule", "slurm")
        .containsEntry("explainsTheSite", true);
    assertThat(result.verdict().contests()).anyMatch(contest -> contest.rule().equals("slurm"));
    assertThat(
            result.findings().summary().rows().stream()
                .filter(row -> "recorded".equals(row.get("policy"))))
        .singleElement()
        .satisfies(
            row ->
                assertThat(row.get("meanWait"))
                    .isEqualTo(closestRule(result).get("recordedMeanWait")));
  }

  @Test
  void saysSoWhenNoRuleExplainsTheSite() {
    assertThat(run(export("stock", "eval.baselines=saf-firstfit")).findings().conclusions())
        .anyMatch(line -> line.startsWith("No rule explains this site"));
  }

  @Test
  void moreNodesAreComparedWithTheSiteAsItIs() {
    EvaluationResult<LogMetrics> before = run(export("mixed"));
    EvaluationResult<LogMetrics> after = run(export("mixed", "cluster.addNodes=cpu:20,g1:2"));

    assertThat(closestRule(after)).isEqualTo(closestRule(before));
    assertThat(after.comparison().of("easy").metrics().all().meanWait())
        .isLessThan(before.comparison().of("easy").metrics().all().meanWait() / 4);
    assertThat(after.findings().notes())
        .anyMatch(line -> line.startsWith("The replay has 32 nodes in 2 partitions, with 256 CPUs"))
        .anyMatch(line -> line.startsWith("From easy today to easy"))
        .anyMatch(
            line -> line.matches("Of 3 users, the wait is shorter for 3 .* and longer for none."));
  }

  @Test
  void usersAndAccountsAreNumberedUnlessNamesAreAskedFor() throws IOException {
    Path shares =
        Files.writeString(
            folder.resolve("shares.txt"), "Account|User|Share\nphysics||1\nphysics|ann|1\n");
    Config config = export("mixed", "slurm.shares=" + shares);

    assertThat(run(config).findings().summary().toString())
        .contains("user 3", "account 2")
        .doesNotContainPattern("\\b(ann|physics|biology)\\b");
    assertThat(run(config.with("eval.names=true")).findings().summary().toString())
        .contains("ann", "biology");
  }

  @Test
  void sharesAndQosPrioritiesOrderTheQueue() throws IOException {
    String row = "%d|%s|%s|%s|2024-01-01T00:%02d:00|01:00:00|01:00:00|cpu=4\n";
    Path log =
        Files.writeString(
            folder.resolve("jobs.txt"),
            "JobID|User|Account|QOS|Submit|Elapsed|Timelimit|AllocTRES\n"
                + row.formatted(1, "a", "x", "low", 0)
                + row.formatted(2, "b", "y", "low", 1)
                + row.formatted(3, "a", "x", "low", 2)
                + row.formatted(4, "b", "y", "high", 3));
    Path conf = Files.writeString(folder.resolve("slurm.conf"), "NodeName=n CPUs=4\n");
    Config config = config(log, "cluster.file=" + conf, "eval.baselines=slurm");
    Path shares =
        Files.writeString(folder.resolve("shares.txt"), "Account|User|Share\nx||1\ny||9\n");
    Path qos = Files.writeString(folder.resolve("qos.txt"), "Name|Priority\nlow|0\nhigh|10\n");
    Function<Config, List<String>> order =
        one ->
            waits(one).entrySet().stream()
                .sorted(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .toList();

    assertThat(order.apply(config.with("slurm.settings=PriorityWeightFairshare=100")))
        .containsExactly("1", "2", "3", "4");
    assertThat(
            order.apply(
                config.with(
                    "slurm.settings=PriorityWeightFairshare=100", "slurm.shares=" + shares)))
        .containsExactly("1", "2", "4", "3");
    assertThat(order.apply(config.with("slurm.settings=PriorityWeightQOS=100", "slurm.qos=" + qos)))
        .containsExactly("1", "4", "2", "3");
  }

  @Test
  void aJobWaitsForItsOwnPartition() {
    Config config = config(log("partitions"), "cluster.capacity=16");

    assertThat(waits(config)).containsEntry("2", 10 * HOUR);
    assertThat(run(config).findings().notes())
        .anyMatch(line -> line.startsWith("The partitions were assumed"));
    assertThat(waits(config.with("cluster.layout=pool"))).containsEntry("2", 0L);
  }

  @Test
  void gpusOnTwoNodesDoNotServeAJobOfOne() throws IOException {
    Path nodes = Files.writeString(folder.resolve("nodes.csv"), "cpus,gpus,count\n8,4,2\n");
    Config config = config(log("gpu-fragmentation"));

    assertThat(waits(config)).containsEntry("3", 10 * HOUR);
    assertThat(waits(config.with("cluster.capacity=16,8"))).containsEntry("3", 10 * HOUR);
    assertThat(waits(config.with("cluster.file=" + nodes))).containsEntry("3", 10 * HOUR);
    assertThat(waits(config.with("cluster.file=" + nodes, "cluster.layout=pool")))
        .containsEntry("3", 0L);
  }

  @Test
  void thePartsOfAHeterogeneousJobStartTogether() {
    assertThat(waits(config(log("het"), "cluster.capacity=4")))
        .containsEntry("500+0", HOUR)
        .containsEntry("500+1", HOUR);
  }

  @Test
  void aJobOfOneCpuIsListedUnderOneCpu() {
    assertThat(
            run(config(log("size-class"), "cluster.capacity=80,375G,8"))
                .comparison()
                .of("easy")
                .metrics()
                .sizeClasses())
        .singleElement()
        .satisfies(size -> assertThat(size.upTo()).isEqualTo(1));
  }

  @ParameterizedTest
  @CsvSource({
    "cluster.capacity=64, cluster.file gives the cluster's size",
    "cluster.addNodes=big:2, no partition or node is named big",
    "cluster.addNodes=-9, has 8 such nodes",
    "cluster.addNodes=-7, which its partition's nodes cannot hold",
    "slurm.settings=PreemptType=preempt/qos, does not model preempttype"
  })
  void whatCannotTakeEffectIsRefused(String setting, String message) {
    assertThatThrownBy(() -> run(export("stock", setting)))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(message);
  }
}
