package slotwise.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import slotwise.agent.file.PolicyFile;
import slotwise.train.run.FolderLock;

class SweepCommandTest {
  private static final List<String> QUICK =
      List.of(
          "--set=train.iterations=4",
          "--set=train.validateEvery=2",
          "--set=train.batchJobs=200",
          "--set=train.validationJobs=300",
          "--set=eval.jobsets=20",
          "--set=eval.baselines=sjf,packer");

  @TempDir Path folder;

  @Test
  void eachRunIsWhatTrainGivesAndTheirMeanHasStudentsInterval() throws IOException {
    Cli sweep =
        sweep(
            "--vary=workload.arrivalRate=0.3,0.7", "--vary=network.hidden=[8,8],[4]", "--seeds=2");

    assertThat(names(out()))
        .hasSize(10)
        .contains(".sweep", "report.html", "workload.arrivalRate=0.3,network.hidden=4,seed=1");
    double[] alone = new double[2];
    for (int seed = 1; seed <= 2; seed++) {
      Path run = folder.resolve("alone" + seed);
      alone[seed - 1] =
          quick("train", "deeprm", "--out", run, "--seed", seed, "--set=network.hidden=8,8")
              .results()
              .get(0)
              .get("meanSlowdown")
              .getAsDouble();
      assertThat(weights(out().resolve("workload.arrivalRate=0.7,network.hidden=8+8,seed=" + seed)))
          .isEqualTo(weights(run));
    }
    assertThat(sweep.results()).hasSize(4 * 3);
    JsonObject row = sweep.results().get(2 * 3);
    assertThat(row.get("network.hidden").getAsString()).isEqualTo("[8, 8]");
    assertThat(row.get("policy").getAsString()).isEqualTo("learned");
    double mean = (alone[0] + alone[1]) / 2;
    double margin = 12.7062047 * Math.abs(alone[0] - alone[1]) / 2; // t with one degree of freedom.
    assertThat(margin).isPositive();
    assertThat(row.get("meanSlowdown").getAsDouble()).isCloseTo(mean, within(1e-9));
    assertThat(row.get("scoreLow").getAsDouble())
        .isCloseTo(Math.max(0, mean - margin), within(1e-6));
    assertThat(row.get("scoreHigh").getAsDouble()).isCloseTo(mean + margin, within(1e-6));
    assertThat(Files.readString(out().resolve("report.html")))
        .containsSubsequence(
            "<h2>Verdict", "<h2>Ranking", "<h2>Curves", "<h2>Distributions", "<h2>Settings");
  }

  @Test
  void itGrowsWithoutTrainingAgainAndEndsAsIfItHadBeenWhole() throws IOException {
    sweep("--vary=train.rollouts=2", "--seeds=1", "--threads=3").succeeded();
    Path metrics = out().resolve("train.rollouts=2,seed=1/metrics.csv");
    var written = Files.getLastModifiedTime(metrics);
    Files.writeString(out().resolve("notes.txt"), "mine");

    Cli grown = sweep("--vary=train.rollouts=2,3", "--seeds=2", "--threads=2");

    assertThat(grown.err()).contains("3 of 4 runs are left");
    assertThat(Files.getLastModifiedTime(metrics)).isEqualTo(written);
    assertThat(out().resolve("notes.txt")).hasContent("mine");
    Cli whole =
        quick(
            "sweep",
            "deeprm",
            "--out",
            folder.resolve("whole"),
            "--vary=train.rollouts=2,3",
            "--seeds=2",
            "--threads=1");
    assertThat(grown.json()).isEqualTo(whole.json());
  }

  @Test
  void aCellThatDivergesIsNamedAndTheOthersAreReported() {
    Cli sweep = sweep("--vary=train.learningRate=1e30,0.01", "--seeds=1", "--threads=1");

    assertThat(sweep.exit()).isEqualTo(1);
    assertThat(sweep.err())
        .contains("train.learningRate=1e30,seed=1 failed: ", "finite")
        .doesNotContain("\tat ");
    JsonObject json = JsonParser.parseString(sweep.out()).getAsJsonObject();
    assertThat(json.getAsJsonArray("failures")).hasSize(1);
    assertThat(json.getAsJsonArray("results")).hasSize(3);
    assertThat(out().resolve("report.html")).content().contains("1 of 2 runs failed");
  }

  @ParameterizedTest
  @ValueSource(strings = {"table", "csv"})
  void aSweepWhoseRunsAllFailStillSaysSo(String format) {
    Cli sweep =
        Cli.run(
            with(
                QUICK,
                "sweep",
                "deeprm",
                "--out",
                out(),
                "--vary=train.learningRate=1e30",
                "--seeds=1",
                "--format=" + format));

    assertThat(sweep.exit()).isEqualTo(1);
    assertThat(out().resolve("report.html")).content().contains("1 of 1 runs failed");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "--vary=workload.arrivalRate=0.5,-1 | --vary: workload.arrivalRate is -1",
        "--vary=workload.rate=1,2 | unknown key workload.rate",
        "--vary=cluster.horizon=20,5 | With cluster.horizon=5",
        "--vary=network.hidden | write KEY=A,B,C",
        "--vary=network.hidden=[8,8 | brackets do not match",
        "--vary=network.hidden=8,,4 | a value is empty",
        "--vary=network.hidden=8,[8] | twice",
        "--vary=train.seed=1,2 | use --seeds",
        "--vary=train.iterations=1,2 | both varied and set",
        "--vary=train.rollouts=2 --vary=train.rollouts=3 | train.rollouts twice",
        "--vary=train.rollouts=2 --seeds=0 | --seeds is 0",
        "--vary=train.rollouts=2,3 --seeds=5001 | from 1 to 5000",
        "--vary=workload.file=absent.csv | no such file"
      })
  void badInputIsRefusedBeforeAFolderIsMade(String arguments, String message) {
    sweep((Object[]) arguments.split(" ", -1)).refused(message);
    assertThat(out()).doesNotExist();
  }

  @Test
  void spacesMakeNoOtherList() {
    sweep("--vary=network.hidden=[8,8],[ 8 , 8 ]").refused("network.hidden=[8, 8] twice");
  }

  @Test
  void aGridPastTheLimitIsRefused() {
    String values =
        IntStream.range(2, 42).mapToObj(Integer::toString).collect(Collectors.joining(","));
    sweep("--vary=train.rollouts=" + values, "--vary=cluster.slots=" + values)
        .refused("1,600 cells");
  }

  @Test
  void aFolderOfOtherFilesOrOfAnotherSweepIsLeftAsItIs() throws IOException {
    Path report = Files.writeString(Files.createDirectory(out()).resolve("report.html"), "mine");
    sweep("--vary=train.rollouts=2").refused("is not a sweep's folder");
    assertThat(names(out())).containsExactly("report.html");
    Files.delete(report);

    sweep("--vary=train.rollouts=2", "--seeds=2").succeeded();
    String page = Files.readString(report);
    sweep("--vary=train.rollouts=3", "--seeds=2").refused("does not make its run train.rollouts=2");
    sweep("--vary=train.rollouts=2", "--seeds=1").refused("train.rollouts=2,seed=2");
    sweep("--vary=train.rollouts=2", "--seeds=2", "--set=workload.steps=40")
        .refused("has workload.steps=50");
    assertThat(report).hasContent(page);
    try (var lock = FolderLock.take(out().resolve(".sweep"))) {
      sweep("--vary=train.rollouts=2", "--seeds=2").refused("another process");
    }
  }

  @Test
  void filesGiveSafeNamesStayTextAndMayMoveButNotChange() throws IOException {
    Path site = Files.createDirectory(folder.resolve("secret-site"));
    Path jobs = Files.copy(Path.of("../examples/jobs.csv"), site.resolve("<b>my jobs.csv"));

    sweep("--vary=workload.file=" + jobs, "--seeds=1").succeeded();

    assertThat(names(out())).hasSize(3).allMatch(name -> name.matches("[\\w.=,+-]+"));
    assertThat(out().resolve("report.html"))
        .content()
        .contains("&lt;b&gt;my jobs.csv")
        .doesNotContain("<b>my", "secret-site", folder.toString());
    Path moved = Files.move(jobs, folder.resolve(jobs.getFileName()));
    assertThat(sweep("--vary=workload.file=" + moved, "--seeds=1").succeeded().err())
        .contains("0 of 1 runs are left");
    List<String> lines = Files.readAllLines(moved);
    Files.write(moved, lines.subList(0, lines.size() - 1));
    sweep("--vary=workload.file=" + moved, "--seeds=1").refused("the workload has changed");
  }

  @Test
  void aLogIsSweptLikeACluster() {
    Cli sweep =
        Cli.run(
            "sweep",
            "hpc-log",
            "--out",
            out(),
            "--vary=cluster.guardHours=24,none",
            "--seeds=1",
            "--format=csv",
            "--set=train.iterations=1",
            "--set=eval.baselines=easy");

    assertThat(sweep.succeeded().out().lines())
        .hasSize(5)
        .satisfies(
            rows -> {
              assertThat(rows.get(0))
                  .startsWith("cluster.guardHours,policy,")
                  .contains("meanBoundedSlowdown");
              assertThat(rows.get(4)).startsWith("none,easy,false,1,");
            });
  }

  @Test
  void soArePipelines() {
    List<JsonObject> rows = pipelines("--vary=workload.arrivalRate=20,80").results();

    assertThat(rows).hasSize(4).allMatch(row -> row.get("score").equals(row.get("missRate")));
    assertThat(rows.get(1).get("missRate").getAsDouble())
        .isLessThan(rows.get(3).get("missRate").getAsDouble());
  }

  @Test
  void aStageMayBeNamedInAnyCase() {
    pipelines("--vary=stages.qa.instances=1,2", "--set=stages.QA.instances=3")
        .refused("both varied and set");
    pipelines("--vary=stages.qa.instances=1,2", "--vary=stages.QA.instances=3").refused("twice");

    List<JsonObject> rows = pipelines("--vary=stages.qa.instances=2").results();

    assertThat(rows.get(0).get("stages.qa.instances").getAsString()).isEqualTo("2");
    assertThat(out().resolve("stages.qa.instances=2,seed=1/config.yaml"))
        .content()
        .contains("QA.instances: 2");
  }

  @Test
  void cellsAreRankedDirectlyOnlyIfTheyShareATest() {
    Cli idle = pipelines("--vary=workload.arrivalRate=1,2");
    assertThat(idle.results().get(1).get("score").getAsDouble()).isZero();
    assertThat(idle.results().get(3).get("score").getAsDouble()).isZero();
    assertThat(idle.out()).doesNotContain("The lowest");

    Cli widths =
        quick(
            "sweep",
            "deeprm",
            "--out",
            folder.resolve("widths"),
            "--vary=network.hidden=4,8",
            "--seeds=1");
    assertThat(widths.out()).contains("The lowest");
  }

  private Cli pipelines(String... more) {
    return Cli.run(
        with(
            List.of(more),
            "sweep",
            "pipelines",
            "--out",
            out(),
            "--seeds=1",
            "--format=json",
            "--set=train.iterations=1",
            "--set=train.validationRequests=500",
            "--set=workload.requests=500",
            "--set=eval.episodes=5",
            "--set=eval.baselines=grandslam"));
  }

  @Test
  void aNegativeCostGetsNoRatioAndNoDistribution() throws IOException {
    Path cost =
        Files.writeString(
            folder.resolve("Gain.java"),
            """
            public class Gain implements slotwise.env.cluster.Objective {
              public double cost(slotwise.env.cluster.FinishedJob job) {
                return -1 / job.slowdown();
              }
            }
            """);
    sweep("--set=objective=" + cost, "--vary=workload.arrivalRate=0.3,0.7", "--seeds=1")
        .succeeded();

    assertThat(out().resolve("report.html"))
        .content()
        .contains("The mean cost on unseen work")
        .doesNotContain("times that of", "Distribution of");
  }

  private Path out() {
    return folder.resolve("sweep");
  }

  private Cli sweep(Object... more) {
    return quick(with(List.of(more), "sweep", "deeprm", "--out", out()));
  }

  private static Cli quick(Object... words) {
    boolean readsFile = Arrays.toString(words).contains("workload.file");
    List<?> quick =
        QUICK.stream()
            .filter(
                option -> !(readsFile && option.toString().matches(".*(jobsets|validationJobs).*")))
            .toList();
    return Cli.run(with(List.of("--format=json"), with(quick, words)));
  }

  private static Object[] with(List<?> last, Object... first) {
    return Stream.concat(Stream.of(first), last.stream()).toArray();
  }

  private static String weights(Path run) {
    return PolicyFile.read(run.resolve("last.policy")).weightsSha256();
  }

  private static List<String> names(Path folder) throws IOException {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.map(entry -> entry.getFileName().toString()).toList();
    }
  }
}
