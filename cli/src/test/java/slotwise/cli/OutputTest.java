package slotwise.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import slotwise.env.Prerequisites;
import slotwise.experiment.Configs;

/** No command loses a file, hides a failed write, or leaks what it should not. */
class OutputTest {
  @TempDir static Path shared;
  private static String progress = "";
  @TempDir Path folder;

  @BeforeAll
  static void trainAndPause() {
    progress =
        Cli.train(
                "deeprm",
                shared.resolve("run"),
                "--set=train.validateEvery=1",
                "--set=eval.baselines=fcfs,sjf",
                "--time-limit=1e-9")
            .succeeded()
            .err();
  }

  @Test
  void progressShowsTheBestRuleBesideTheValidationScore() {
    assertThat(progress)
        .containsPattern(
            "(?s)best rule in validation is sjf, with a score of ([\\d.]+)\\. .*validation [\\d.]+, rule \\1");
  }

  @ParameterizedTest
  @CsvSource({"--schedule, mine.csv", "--report, mine.html", "--out, mine.onnx"})
  void onlyAnEarlierOutputOfTheSameKindIsReplaced(String option, String name) throws IOException {
    Path file = folder.resolve(name);
    write(option, file).succeeded();
    write(option, file).succeeded();

    for (Path other :
        List.of(Path.of("../examples/jobs.csv"), Path.of("../models/deeprm.policy"))) {
      Files.copy(other, file, StandardCopyOption.REPLACE_EXISTING);
      write(option, file).refused("would overwrite a file that is not an earlier");
      assertThat(file).hasSameBinaryContentAs(other);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"--schedule", "--report", "--out"})
  void nothingIsWrittenUnderAPolicysName(String option) {
    write(option, folder.resolve("x.policy")).refused("extension of another kind");
    assertThat(folder).isEmptyDirectory();
  }

  @ParameterizedTest
  @CsvSource({
    "--schedule, metrics.csv",
    "--report, report.html",
    "--out, start.policy",
    "--schedule, .lock"
  })
  void nothingIsWrittenIntoARunsOwnFiles(String option, String name) throws IOException {
    Path link = Files.createSymbolicLink(folder.resolve("link"), shared.resolve("run"));

    write(option, link.resolve(name)).refused("a run's or a sweep's own files");
  }

  @Test
  void aSweepsReportIsKeptAndOtherFilesMayLieBesideIt() throws IOException {
    Files.createFile(folder.resolve(".sweep"));

    write("--report", folder.resolve("report.html")).refused("own files");
    write("--report", folder.resolve("mine.html")).succeeded();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void resumingLeavesForeignMetricsAsTheyAre(boolean hasOurHeader) throws IOException {
    Path run = copyOfRun();
    String header =
        hasOurHeader ? Files.readAllLines(run.resolve("metrics.csv")).get(0) : "policy,job";
    Path metrics =
        Files.writeString(run.resolve("metrics.csv"), header + "\nsjf,0\nsjf,1\nsjf,2\n");

    Cli.run("train", "--resume", run).refused("Slotwise did not write");

    assertThat(metrics).hasContent(header + "\nsjf,0\nsjf,1\nsjf,2\n");
  }

  @Test
  void resumingAddsAnEventFileThatTensorBoardReadsAfterTheFirst() throws IOException {
    Path run = copyOfRun();
    String first = "events.out.tfevents.slotwise";
    Path left = Files.createFile(run.resolve(".killed.partial"));

    Cli.run("train", "--resume", run).succeeded();

    assertThat(run.resolve(first)).hasSameBinaryContentAs(shared.resolve("run").resolve(first));
    String added = Files.readString(run.resolve(first + ".00001"), StandardCharsets.ISO_8859_1);
    assertThat(added.split("trainingScore", -1)).as("iterations 2 to 6").hasSize(5 + 1);
    assertThat(left).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(strings = {"summary.json", "report.html", "best.policy"})
  void aRunsResultsDoNotHoldItsFullPath(String name) {
    assertThat(shared.resolve("run").resolve(name))
        .content(StandardCharsets.ISO_8859_1)
        .doesNotContain(shared.toString());
  }

  @ParameterizedTest
  @ValueSource(strings = {"table", "csv", "json"})
  void aPolicysNameCannotDriveTheTerminal(String format) throws IOException {
    Path policy =
        Files.copy(Path.of("../models/deeprm.policy"), folder.resolve("\033[2Jred.policy"));

    assertThat(evaluate("--policy", policy, "--format", format).succeeded().out())
        .contains("[2Jred")
        .doesNotContain("\033");
  }

  @Test
  void anUnknownOptionCannotDriveTheTerminal() {
    evaluate("--\033[2J").refused("--?[2J");
  }

  @Test
  void aFailedWriteOfTheResultsExitsWith1() throws Exception {
    Prerequisites.require(Files.exists(Path.of("/dev/full")), "/dev/full");

    Cli full =
        Cli.inOwnProcess(
            List.of(), process -> process.redirectOutput(new File("/dev/full")), "list", "configs");

    assertThat(full.exit()).isEqualTo(1);
    assertThat(full.err()).contains("Could not write the results");
  }

  @Test
  void aDiskWithoutLocksTakesARunButNotTheNativeCache() throws Exception {
    Prerequisites.require(Files.isExecutable(Path.of("/usr/bin/gcc")), "gcc");
    String mock = folder.resolve("nolock.so").toString();
    assertThat(
            new ProcessBuilder(
                    "/usr/bin/gcc",
                    "-shared",
                    "-fPIC",
                    "-o",
                    mock,
                    "src/test/resources/nolock.c",
                    "-ldl")
                .start()
                .waitFor())
        .isZero();
    Consumer<ProcessBuilder> noLocks =
        process ->
            process
                .environment()
                .putAll(Map.of("LD_PRELOAD", mock, "NOLOCK_PATH", folder.getFileName().toString()));
    Path run = copyOfRun();
    Path marker = Files.createFile(run.resolve(".lock.held"));

    Cli.inOwnProcess(List.of(), noLocks, "train", "--resume", run).refused("delete that file");
    Files.delete(marker);
    Cli uncached =
        Cli.inOwnProcess(
            List.of("-Dorg.bytedeco.javacpp.cachedir=" + folder),
            noLocks,
            "train",
            "--resume",
            run);

    assertThat(uncached.err())
        .contains("Training in", "Name a folder on a local disk")
        .doesNotContain("\tat ");
    assertThat(marker).doesNotExist();
  }

  @Test
  void longWorkSaysWhatItIsAt() throws InterruptedException {
    var printed = new CountDownLatch(1);
    var text =
        new StringWriter() {
          @Override
          public void flush() {
            printed.countDown();
          }
        };
    try (var heartbeat = new Heartbeat(new PrintWriter(text, true), Duration.ofMillis(1))) {
      heartbeat.stage("Tuning the rules");
      printed.await();
    }
    assertThat(text.toString()).containsPattern("^Tuning the rules \\(\\d+ s so far\\)");
  }

  @Test
  void helpNamesTheConfigsRulesAndKeys() {
    assertThat(Cli.run("--help").succeeded().out())
        .contains(Configs.bundledNames())
        .contains("tetris", "grandslam", "workload.*");
    assertThat(Cli.run("eval", "--help").succeeded().out()).contains("hpc-log, alibaba");
  }

  private Path copyOfRun() throws IOException {
    Format1.copy(shared.resolve("run"), folder.resolve("run"));
    return folder.resolve("run");
  }

  private static Cli write(String option, Path file) {
    return option.equals("--out")
        ? Cli.run("export", "deeprm", option, file)
        : evaluate(option, file);
  }

  private static Cli evaluate(Object... options) {
    return Cli.run(
        Stream.concat(
                Stream.of("eval", "deeprm", "--set=eval.jobsets=2", "--set=eval.baselines=sjf"),
                Stream.of(options))
            .toArray());
  }
}
