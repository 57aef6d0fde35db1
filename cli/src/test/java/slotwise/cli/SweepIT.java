package slotwise.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SweepIT {
  private static final String SWEEP =
      "sweep deeprm --vary workload.arrivalRate=0.3,0.5 --seeds 1 --threads 1 --format json"
          + " --set train.iterations=40 --set train.validateEvery=2 --set train.validationJobs=500"
          + " --set eval.jobsets=20 --set eval.baselines=sjf --out ";

  @TempDir Path folder;

  @Test
  void aKilledSweepEndsAsAnUnbrokenOneDoes() throws Exception {
    Process killed = Installation.start(folder, Installation.slotwise(SWEEP + "killed")).process();
    Path second = folder.resolve("killed/workload.arrivalRate=0.5,seed=1");
    Path metrics = second.resolve("metrics.csv");
    while (killed.isAlive() && !(Files.exists(metrics) && Files.readAllLines(metrics).size() > 4)) {
      Thread.sleep(2);
    }
    killed.destroyForcibly().waitFor();
    assertThat(second.resolve("run.checkpoint")).exists();
    assertThat(second.resolve("ranking.json")).doesNotExist();

    Cli resumed = Installation.start(folder, Installation.slotwise(SWEEP + "killed")).finish();
    Cli whole = Installation.start(folder, Installation.slotwise(SWEEP + "whole")).finish();

    assertThat(resumed.err()).contains("1 of 2 runs are left");
    assertThat(resumed.json()).isEqualTo(whole.json());
    assertThat(folder.resolve("killed/report.html"))
        .hasSameTextualContentAs(folder.resolve("whole/report.html"));
  }
}
