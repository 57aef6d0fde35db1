package slotwise.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static slotwise.cli.Format1.assertSameData;
import static slotwise.cli.Format1.assertSameJson;
import static slotwise.cli.Format1.assertSameMetrics;

import com.google.gson.JsonElement;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import slotwise.agent.file.PolicyFile;

/** Run folders of every kind and recipe stay as format 1 wrote them. */
class RunFormatTest {
  private static final Path RUNS = Format1.FIXTURES.resolve("runs");

  @TempDir Path folder;

  static List<String> runs() {
    return List.of(
        "scorer",
        "image",
        "imitation",
        "fine-tuning",
        "mixed-loads",
        "job-file",
        "machines",
        "labelled-jobs",
        "synthetic-log",
        "log-file",
        "poisson-requests",
        "traced-requests");
  }

  @ParameterizedTest
  @MethodSource("runs")
  void aPausedRunResumesToTheSameWeightsAndResults(String name) throws IOException {
    Path run = folder.resolve("run");
    Format1.copy(RUNS.resolve("inputs"), folder.resolve("inputs"));
    Format1.copy(RUNS.resolve(name).resolve("paused"), run);

    Cli.run("train", "--resume", run, "--device=cpu").succeeded();

    Path finished = RUNS.resolve(name).resolve("finished");
    assertSameMetrics(run.resolve("metrics.csv"), finished.resolve("metrics.csv"));
    assertSameData(run.resolve("last.policy"), finished.resolve("last.policy"));
    assertSameJson(
        "summary.json",
        summaryOf(run, "runs/" + name + "/best.policy"),
        Format1.json(finished.resolve("summary.json")));
  }

  @Test
  void aPausedRunWithAUsersFilesResumesToTheSameWeights() throws IOException {
    Path fixtures = Format1.FIXTURES.resolveSibling("format-2");
    Path run = folder.resolve("run");
    Format1.copy(fixtures.resolve("paused"), run);
    assertThat(Cli.run("inspect", run.resolve("last.policy")).succeeded().out())
        .containsPattern("extraInputs .*WaitSoFar.java");

    Cli.run("train", "--resume", run, "--device=cpu").succeeded();

    assertSameData(run.resolve("last.policy"), fixtures.resolve("finished/last.policy"));
  }

  /** Format 1 priced each tick of a window, so only what the run had done stays the same. */
  @Test
  void aPausedRunOnWindowsKeepsItsProgressAndEnds() throws IOException {
    Path paused = RUNS.resolve("windows/paused");
    Path run = folder.resolve("run");
    Format1.copy(paused, run);

    Cli.run("train", "--resume", run, "--device=cpu").succeeded();

    assertThat(Files.readAllLines(run.resolve("metrics.csv")))
        .startsWith(Files.readAllLines(paused.resolve("metrics.csv")).toArray(String[]::new))
        .hasSameSizeAs(Files.readAllLines(RUNS.resolve("windows/finished/metrics.csv")));
    assertThat(PolicyFile.read(run.resolve("last.policy")).origin().iteration()).isEqualTo(4);
  }

  /** The untrained policy on machines held jobs for longer than a policy now may. */
  static Stream<String> repeatableRuns() {
    return runs().stream().filter(name -> !name.equals("machines"));
  }

  @ParameterizedTest
  @MethodSource("repeatableRuns")
  void aNewRunOfAnOldConfigWritesTheSameConfigMetricsAndCheckpoint(String name) throws IOException {
    Path paused = folder.resolve("paused");
    Path run = folder.resolve("run");
    Format1.copy(RUNS.resolve("inputs"), folder.resolve("inputs"));
    Format1.copy(RUNS.resolve(name).resolve("paused"), paused);
    List<Object> command =
        new ArrayList<>(List.of("train", paused.resolve("config.yaml"), "--out", run));
    command.addAll(List.of("--time-limit=1e-9", "--device=cpu"));
    if (Files.exists(paused.resolve("start.policy"))) {
      command.addAll(List.of("--from", paused.resolve("start.policy")));
    }

    Cli.run(command.toArray()).succeeded();

    Format1.assertSameSettings(
        name,
        Files.readString(run.resolve("config.yaml")),
        Files.readString(paused.resolve("config.yaml"))
            .replace("../inputs/", paused + "/../inputs/"));
    assertSameMetrics(run.resolve("metrics.csv"), paused.resolve("metrics.csv"));
    assertSameData(run.resolve("run.checkpoint"), paused.resolve("run.checkpoint"));
    assertThat(run.toFile().list())
        .contains(
            "best.policy",
            "last.policy",
            "summary.json",
            "report.html",
            "events.out.tfevents.slotwise");
  }

  @ParameterizedTest
  @MethodSource("runs")
  void aPolicyIsWrittenBackByteForByte(String name) {
    Path policy = RUNS.resolve(name).resolve("finished/last.policy");
    Path copy = folder.resolve("copy.policy");
    PolicyFile.write(PolicyFile.read(policy), copy);
    assertThat(copy).hasSameBinaryContentAs(policy);
  }

  /** A summary calls the trained policy by its path, which here gives way to this name. */
  private static JsonElement summaryOf(Path run, String policyName) throws IOException {
    String quoted =
        new JsonPrimitive(run.getFileName().resolve("best.policy").toString()).toString();
    String path = quoted.substring(1, quoted.length() - 1);
    return JsonParser.parseString(
        Files.readString(run.resolve("summary.json")).replace(path, policyName));
  }
}
