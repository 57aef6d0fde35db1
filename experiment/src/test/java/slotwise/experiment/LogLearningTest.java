package slotwise.experiment;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import slotwise.agent.file.SavedPolicy;
import slotwise.experiment.config.Config;

/** Evolution strategies find what a log rewards, from the rule and from the pretrained policy. */
class LogLearningTest {
  /** Each hour's jobs: the seconds into it, the least run time, and the CPUs. */
  private static final int[][] HOURLY = {{0, 200, 2}, {100, 200, 6}, {110, 10, 3}};

  @TempDir private Path folder;

  /** The second job fills the cluster, so it pays to hold it back until the third has run. */
  private Config log(int hours) throws IOException {
    var swf = new StringBuilder("; MaxProcs: 8\n");
    var random = new Random(1);
    for (int id = 0; id < hours * HOURLY.length; id++) {
      int user = id % HOURLY.length;
      int[] job = HOURLY[user];
      int submit = id / HOURLY.length * 3_600 + job[0];
      int runTime = job[1] + random.nextInt(job[1] / 10);
      swf.append(
          "%d %d 0 %d %d -1 -1 %4$d %d -1 1 %d -1 -1 -1 -1 -1 -1\n"
              .formatted(id + 1, submit, runTime, job[2], 2 * job[1], user + 1));
    }
    return Configs.load("hpc-log")
        .withWorkload(Files.writeString(folder.resolve("jobs.swf"), swf))
        .with(
            "train.window=120",
            "train.batchJobs=1200",
            "train.iterations=30",
            "train.validateEvery=30",
            "train.perturbation=0.5",
            "train.learningRate=0.1",
            "eval.baselines=easy");
  }

  private SavedPolicy best(Config config, String name) throws IOException {
    return new Training().threads(1).start(config, folder.resolve(name)).bestPolicy();
  }

  @Test
  void aNewNetworkLearnsToKeepRoomEvenFromALogTooShortForAnInterval() throws IOException {
    Config config = log(1_000).with("train.start=rule");

    assertThat(best(config.with("train.iterations=0"), "rule").origin().validationScore())
        .isGreaterThan(5);
    assertThat(best(config, "run").origin().validationScore()).isLessThan(2);
  }

  @Test
  void aGainBeyondChanceReplacesThePretrainedPolicy() throws IOException {
    Config config = log(7_000);
    SavedPolicy kept = best(config.with("train.iterations=0"), "kept");

    SavedPolicy tuned = best(config, "run");

    assertThat(kept.weightsSha256()).isEqualTo(Policies.read("hpc-log").weightsSha256());
    assertThat(tuned.origin().validationScore()).isLessThan(kept.origin().validationScore() / 2);
  }
}
