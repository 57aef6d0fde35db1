package slotwise.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static slotwise.cli.Format1.assertSameData;
import static slotwise.cli.Format1.assertSameJson;
import static slotwise.cli.Format1.assertSameMetrics;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Sweep folders stay as format 1 wrote them. */
class SweepFormatTest {
  private static final Path SWEEP = Format1.FIXTURES.resolve("sweep");
  private static final Path FINISHED = SWEEP.resolve("finished");

  @TempDir Path folder;

  @Test
  void aFinishedSweepRanksTheSameWithoutTraining() throws IOException {
    Path out = folder.resolve("sweep");
    Format1.copy(FINISHED, out);
    assertEndsAsBefore(out);
    for (String run : runsIn(out)) {
      assertThat(out.resolve(run).resolve("run.checkpoint")).doesNotExist();
    }
  }

  @Test
  void aSweepWithPausedAndMissingRunsIsCompleted() throws IOException {
    Path out = folder.resolve("sweep");
    Format1.copy(SWEEP.resolve("unfinished"), out);
    assertEndsAsBefore(out);
  }

  @Test
  void aNewSweepWritesTheSameFolder() throws IOException {
    Path out = folder.resolve("sweep");
    assertEndsAsBefore(out);
    for (String run : runsIn(out)) {
      assertSameMetrics(
          out.resolve(run).resolve("metrics.csv"), FINISHED.resolve(run).resolve("metrics.csv"));
    }
  }

  private static void assertEndsAsBefore(Path out) throws IOException {
    Cli sweep =
        Cli.run(
            "sweep",
            SWEEP.resolve("given.yaml"),
            "--vary=network.hidden=2,[2,2]",
            "--seeds=2",
            "--out",
            out,
            "--format=json");
    assertSameJson("printed", sweep.json(), Format1.json(SWEEP.resolve("printed.json")));
    assertThat(out.toFile().list()).contains(".sweep", "report.html");
    assertThat(runsIn(out)).isEqualTo(runsIn(FINISHED));
    for (String run : runsIn(FINISHED)) {
      Path now = out.resolve(run);
      Path then = FINISHED.resolve(run);
      Format1.assertSameSettings(
          run,
          Files.readString(now.resolve("config.yaml")),
          Files.readString(then.resolve("config.yaml")));
      assertSameData(now.resolve("best.policy"), then.resolve("best.policy"));
      assertSameJson(
          run + "/ranking.json",
          Format1.json(now.resolve("ranking.json")),
          Format1.json(then.resolve("ranking.json")));
    }
  }

  private static List<String> runsIn(Path sweep) throws IOException {
    try (Stream<Path> entries = Files.list(sweep)) {
      return entries
          .filter(Files::isDirectory)
          .map(run -> run.getFileName().toString())
          .sorted()
          .toList();
    }
  }
}
