package slotwise.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HorizonTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({"deeprm, jobset", "deeprm, note", "machines, jobset"})
  void horizonGrowsToTheLongestJobOfAFile(String config, String firstColumn) throws IOException {
    var jobs = new StringBuilder(firstColumn + ",arrival,duration,cpu,memory\n");
    for (int duration = 10; duration <= 200; duration += 10) {
      jobs.append("a,").append(30 * duration).append(',').append(duration).append(",1,1\n");
    }
    Path file = Files.writeString(folder.resolve("jobs.csv"), jobs);

    Cli.run("eval", config, "--workload", file, "--set=eval.baselines=sjf").succeeded();
    Cli.run("eval", config, "--workload", file, "--set=cluster.horizon=50")
        .refused("Set cluster.horizon to auto");
  }

  @Test
  void jobLongerThanAnyHorizonIsRefusedWithAnotherWayOut() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("jobs.csv"), "arrival,duration,cpu,memory\n0,100000,1,1\n");

    Cli.run("eval", "deeprm", "--workload", file).refused("line 2", "count time in longer ticks");
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.01, 0.5, 4})
  void imagePolicyRunsOnAMachineThatLiesAboutItsSpeed(double speed) {
    assertThat(imagePolicyWith("misreport.speed=" + speed).results()).hasSize(2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"20,20", "10,11"})
  void imagePolicyRefusesAMachineThatLiesAboutItsSize(String size) {
    imagePolicyWith("misreport.capacity=" + size).refused("cannot show misreport.capacity");
  }

  private static Cli imagePolicyWith(String lie) {
    return Cli.run(
        "eval",
        "deeprm",
        "--policy=deeprm-paper",
        "--set",
        lie,
        "--set=eval.jobsets=5",
        "--set=eval.baselines=sjf",
        "--format=json");
  }
}
