package slotwise.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import slotwise.agent.file.PolicyFile;
import slotwise.cli.Installation.Running;

/** Real processes are stopped in real ways, and must end as if they never had been. */
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "Sends POSIX signals")
@Timeout(300)
class ResumeIT {
  // A checkpoint at every iteration makes it likely that a signal lands while one is being written.
  private static final String TRAIN =
      "train deeprm --set train.iterations=240 --set train.validateEvery=1 --set train.validationJobs=100 --set train.batchJobs=100 --set eval.jobsets=10 --set eval.baselines=sjf --out ";

  @TempDir static Path folder;

  @BeforeAll
  static void trainWithoutABreak() throws Exception {
    Installation.start(folder, Installation.slotwise(TRAIN + "whole")).finish().succeeded();
  }

  @Test
  void killsAndInterruptsChangeNothing() throws Exception {
    Running first = Installation.start(folder, Installation.slotwise(TRAIN + "killed"));
    awaitRows(first, "killed", 0);
    signal(first, "KILL");
    int rows = 0;
    for (String signal : List.of("KILL", "INT", "KILL", "TERM")) {
      // A shell's background jobs ignore SIGINT, and so do their children. They still get SIGTERM.
      Running resumed = Installation.start(folder, Installation.slotwise("train --resume killed"));
      awaitRows(resumed, "killed", rows += 30);
      signal(resumed, signal.equals("INT") && ignoresInterrupts() ? "TERM" : signal);
      assertThat(PolicyFile.read(folder.resolve("killed/last.policy")).origin().iteration())
          .isLessThan(240);
    }
    resumeAndCompare("killed");
  }

  @Test
  void aFullDiskStopsTheRunAndLosesNothing() throws Exception {
    // A limit on file size fails a write as a full disk does. This one lets no checkpoint through.
    Running first = Installation.start(folder, Installation.slotwise(TRAIN + "full"));
    awaitRows(first, "full", 30);
    signal(first, "KILL");
    byte[] checkpoint = Files.readAllBytes(folder.resolve("full/run.checkpoint"));
    List<String> limited =
        new ArrayList<>(
            List.of(
                "sh",
                "-c",
                "ulimit -f 50; export SLOTWISE_OPTS=-XX:-UsePerfData; exec \"$0\" \"$@\""));
    limited.addAll(Installation.slotwise("train --resume full"));
    Cli stopped = Installation.start(folder, limited).finish();
    assertThat(stopped.err())
        .contains("Could not write", "run.checkpoint", "--resume")
        .doesNotContain("\tat ");
    assertThat(stopped.exit()).isEqualTo(1);
    assertThat(folder.resolve("full/run.checkpoint")).hasBinaryContent(checkpoint);
    resumeAndCompare("full");
  }

  @Test
  void twoProcessesCannotShareAFolder() throws Exception {
    Running first =
        Installation.start(
            folder,
            Installation.slotwise(
                "train deeprm --threads 1 --set train.iterations=100000 --out shared"));
    try {
      awaitRows(first, "shared", 1);
      Cli second =
          Installation.start(folder, Installation.slotwise("train --resume shared")).finish();
      assertThat(second.exit()).isEqualTo(2);
      assertThat(second.err()).contains("another process is training");
    } finally {
      signal(first, "KILL");
    }
  }

  private static void resumeAndCompare(String run) throws Exception {
    Installation.start(folder, Installation.slotwise("train --threads 1 --resume " + run))
        .finish()
        .succeeded();
    for (String policy : List.of("last.policy", "best.policy")) {
      assertThat(folder.resolve(run).resolve(policy))
          .hasSameBinaryContentAs(folder.resolve("whole").resolve(policy));
    }
    assertThat(metricsWithoutSeconds(run)).isEqualTo(metricsWithoutSeconds("whole"));
  }

  private static List<String> metricsWithoutSeconds(String run) throws IOException {
    return Files.readAllLines(folder.resolve(run).resolve("metrics.csv")).stream()
        .map(row -> row.replaceFirst("^([^,]*,[^,]*),[^,]*", "$1"))
        .toList();
  }

  /** With 0 rows, waits only for the folder. */
  private static void awaitRows(Running running, String run, int rows) throws Exception {
    Path metrics = folder.resolve(run).resolve("metrics.csv");
    while (rows == 0
        ? !Files.exists(folder.resolve(run))
        : !Files.exists(metrics) || Files.readAllLines(metrics).size() <= rows) {
      assertThat(running.process().isAlive()).as(Files.readString(running.err())).isTrue();
      Thread.sleep(5);
    }
  }

  private static void signal(Running running, String signal) throws Exception {
    new ProcessBuilder("sh", "-c", "kill -" + signal + " " + running.process().pid())
        .start()
        .waitFor();
    assertThat(running.finish().exit()).isGreaterThan(128);
  }

  private static boolean ignoresInterrupts() throws Exception {
    return new ProcessBuilder("sh", "-c", "kill -INT $$").start().waitFor() == 0;
  }
}
