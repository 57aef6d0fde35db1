package slotwise.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import slotwise.agent.api.Scheduler;
import slotwise.env.InputException;
import slotwise.env.cluster.Machine;

/** What an operator does with a log. */
class LogCommandsTest {
  private static final String SACCT_HEADER =
      "JobID|JobName|User|Submit|Elapsed|Timelimit|AllocTRES\n";

  @TempDir private Path folder;

  private Cli train(String name, Object... more) {
    return Cli.trainOnLog(folder.resolve(name), more);
  }

  private String weights(String run) {
    return Cli.run("inspect", folder.resolve(run).resolve("last.policy"), "--format=json")
        .json()
        .get("weightsSha256")
        .getAsString();
  }

  /** A job a minute, each of which holds a GPU for ten minutes. */
  private Path sacct(int jobs) throws IOException {
    String rows =
        IntStream.range(0, jobs)
            .mapToObj(
                i ->
                    "%d|secret-project|alice%d|2024-05-01T%02d:%02d:00|00:10:00|%s|cpu=2,mem=4G,gres/gpu=1\n"
                        .formatted(
                            100 + i, i % 3, i / 60, i % 60, i == 0 ? "UNLIMITED" : "01:00:00"))
            .collect(Collectors.joining());
    return Files.writeString(
        folder.resolve("jobs.txt"),
        SACCT_HEADER + rows + "100.0|step||2024-05-01T00:00:00|00:10:00||cpu=2\n");
  }

  @Test
  void inspectCountsJobsAndSkippedRowsWithoutACapacity() throws IOException {
    JsonObject json = Cli.run("inspect", sacct(11), "--format=json").json();

    assertThat(json.get("jobs").getAsInt()).isEqualTo(11);
    assertThat(json.get("skipped").getAsInt()).isEqualTo(1);
    assertThat(json.get("skippedByReason").toString()).isEqualTo("{\"jobStep\":1}");
    assertThat(
            json.getAsJsonObject("resources").getAsJsonObject("gpu").get("offered").getAsDouble())
        .isEqualTo(11);
    assertThat(Cli.run("inspect", sacct(11), "--set=cluster.capacity=44").succeeded().out())
        .contains("a step of another job", "50.0%");
    assertThat(Cli.run("inspect", sacct(11), "--format=csv").succeeded().out()).hasLineCount(2);
  }

  @Test
  void inspectNamesColumnsPartitionsAndPeaksButNoUser() throws IOException {
    Path log =
        Files.writeString(
            folder.resolve("log"),
            """
        JobID|User|Partition|Priority|Submit|Start|Elapsed|AllocTRES
        1|alice|long|9|0|0|00:10:00|cpu=8
        2|alice|long|9|0|600|00:10:00|cpu=4
        3|alice|short|9|0|0|00:01:00|cpu=2
        """);

    assertThat(Cli.run("inspect", log, "--set=cluster.capacity=8").succeeded().out())
        .containsPattern("run time +Elapsed")
        .containsPattern("long +2 +8")
        .contains("Not used: Priority.", "held 10 at once")
        .doesNotContain("alice");
    assertThat(Cli.run("inspect", log, "--set=cluster.capacity=8,16T,64").err())
        .contains("AccountingStorageTRES");
  }

  @Test
  void inspectDoesNotTakeJobsetsForALog() throws IOException {
    Path jobs =
        Files.writeString(
            folder.resolve("jobs.csv"), "jobset,arrival,duration,cpu\n0,0,3,1\n1,0,7,1\n1,2,1,1\n");

    assertThat(Cli.run("inspect", jobs).succeeded().out())
        .contains("2 jobsets with 3 jobs", "7 ticks");
  }

  @ParameterizedTest
  @CsvSource({"'100', 0", "'4', 960", "'100,8G', 960", "'100,1T,2', 960"})
  void anyResourceCanBeTheOneThatJobsWaitFor(String capacity, long longestWait) throws IOException {
    assertThat(longestWaitUnderEasy("hpc-log", sacct(5), capacity)).isEqualTo(longestWait);
  }

  @Test
  void badInputIsRefusedBeforeARunBegins() throws IOException {
    train("a", "--workload", sacct(20)).refused("jobs.txt", "cluster.capacity", "cpu,memory,gpu");
    train("a", "--workload", sacct(20), "--set=cluster.capacity=1").refused("largest job needs 2");
    train("a", "--workload", sacct(20), "--set=cluster.capacity=1,024").refused("cluster.capacity");
    train("a", "--workload", sacct(5), "--set=cluster.capacity=8").refused("too few");
    train("a", "--set=eval.baselines=tetris").refused("eval.baselines", "conservative");
    train("a", "--set=eval.part=all").refused("eval only");
    Cli.run("eval", "alibaba").refused("--workload");

    assertThat(folder.resolve("a")).doesNotExist();
  }

  @Test
  void aRunHoldsNoNameFromTheLogAndSaysWhereEstimatesAreMissing() throws IOException {
    Cli run = train("run", "--workload", sacct(200), "--set=cluster.capacity=16").succeeded();
    Path schedule = folder.resolve("run/schedule.csv");
    Cli.run("eval", folder.resolve("run/config.yaml"), "--schedule", schedule).succeeded();

    assertThat(run.out())
        .contains(
            "The last 60 of 200 jobs",
            "missing estimate of 1 of the log's 200 jobs",
            "The limit on waits")
        .doesNotContain("alice", "secret");
    assertThat(Files.readAllLines(schedule).get(1)).startsWith("easy,0,240,0,");
    try (Stream<Path> files = Files.walk(folder.resolve("run"))) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        assertThat(Files.readString(file, StandardCharsets.ISO_8859_1))
            .doesNotContain("alice", "secret");
      }
    }
  }

  @Test
  void theVerdictSaysWhenThePolicyDidNotWin() throws IOException {
    Cli run = train("run", "--workload", sacct(200), "--set=cluster.capacity=100").succeeded();

    assertThat(run.out())
        .contains("No clear difference", "easy: the mean bounded slowdown is 1.00 against 1.00.");
  }

  @Test
  void neitherThreadsNorAPauseChangeTheWeights() {
    train("one", "--threads=1").succeeded();
    train("three", "--threads=3").succeeded();
    train("short", "--set=train.iterations=0").succeeded();
    assertThat(train("paused", "--time-limit=0.000001").succeeded().err()).contains("Paused");
    Cli.run("train", "--resume", folder.resolve("paused")).succeeded();

    assertThat(List.of(weights("three"), weights("paused")))
        .containsOnly(weights("one"))
        .doesNotContain(weights("short"));
  }

  @Test
  void evolutionImprovesOnTheRuleThatItStartsFrom() {
    String[] fixed = {
      "--set=train.window=1500",
      "--set=network.type=logScorer",
      "--set=network.hidden=1",
      "--set=cluster.guardHours=36",
      "--set=train.perturbation=0.3",
      "--set=train.learningRate=0.1,0",
      "--set=train.batchJobs=12000",
      "--set=train.validateEvery=100",
      "--format=json"
    };
    ToDoubleFunction<Integer> score =
        iterations ->
            train(
                    "after" + iterations,
                    Stream.concat(
                            Stream.of(fixed), Stream.of("--set=train.iterations=" + iterations))
                        .toArray())
                .results()
                .get(0)
                .get("meanBoundedSlowdown")
                .getAsDouble();

    assertThat(score.applyAsDouble(40)).isLessThan(0.95 * score.applyAsDouble(0));
  }

  @Test
  void thePolicyGradientAndImitationTrainOnALogToo() {
    train("short", "--set=train.iterations=0").succeeded();
    train("sampled", "--set=train.perturbation=0", "--set=train.imitationIterations=1").succeeded();

    assertThat(weights("sampled")).isNotEqualTo(weights("short"));
  }

  @Test
  void aLogPolicyRunsOnLogsOnly() {
    train("log").succeeded();
    Cli.train("deeprm", folder.resolve("ticks")).succeeded();
    Path policy = folder.resolve("log/best.policy");

    train("tuned", "--from", policy).succeeded();
    train("wrong", "--from", folder.resolve("ticks/best.policy"))
        .refused("not trained on a job log");
    Cli.run("eval", "deeprm", "--policy", policy).refused("learned from a job log");
    assertThatThrownBy(() -> Scheduler.load(policy, List.of(new Machine(List.of(256), 1)), 0))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("needs a LogScheduler");
  }

  @Test
  void theReadyConfigsReadTheirLayouts() throws IOException {
    Path helios =
        Files.writeString(
            folder.resolve("helios.csv"),
            """
            job_id,user,gpu_num,cpu_num,submit_time,start_time,end_time,duration
            1,u,8,4,2021-01-01 00:00:00,2021-01-01 00:00:00,2021-01-01 00:01:40,100
            2,v,1,4,2021-01-01 00:00:10,2021-01-01 00:00:10,2021-01-01 00:00:20,10
            """);
    Path alibaba =
        Files.writeString(
            folder.resolve("pods.csv"),
            """
            name,cpu_milli,memory_mib,num_gpu,gpu_milli,creation_time,deletion_time,scheduled_time
            a,1000,64,16,975,0,105,5
            b,500,64,1,400,10,20,10
            c,500,64,1,1,15,25,15
            d,500,64,1,1,20,30,
            """);

    assertThat(longestWaitUnderEasy("helios", helios, "8")).isEqualTo(90);
    assertThat(longestWaitUnderEasy("alibaba", alibaba, "16,192,768G")).isEqualTo(5);
    assertThat(easyOnAll("alibaba", alibaba, "--format=csv").succeeded().out())
        .hasLineCount(3)
        .contains("size9to64.meanWait", "\nrecorded,");
  }

  private static long longestWaitUnderEasy(String config, Path log, String capacity) {
    return easyOnAll(config, log, "--set=cluster.capacity=" + capacity, "--format=json")
        .results()
        .get(0)
        .get("maxWait")
        .getAsLong();
  }

  private static Cli easyOnAll(String config, Path log, String... more) {
    Stream<Object> words =
        Stream.of(
            "eval", config, "--workload", log, "--set=eval.part=all", "--set=eval.baselines=easy");
    return Cli.run(Stream.concat(words, Stream.of(more)).toArray());
  }
}
