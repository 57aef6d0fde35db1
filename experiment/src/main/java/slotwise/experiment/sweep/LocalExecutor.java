package slotwise.experiment.sweep;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import slotwise.experiment.Training;
import slotwise.experiment.TrainingResult;
import slotwise.experiment.config.Config;
import slotwise.train.DeviceChoice;

/** Trains on this machine's processor. */
public final class LocalExecutor implements RunExecutor {
  @Override
  public int runsAtOnce(int threads) {
    return threads;
  }

  @Override
  public void finish(Config config, Path folder, int threads) throws IOException {
    Training training = training(threads).policyName(RunResult.LEARNED);
    TrainingResult run =
        Files.exists(folder) ? training.resume(folder, config) : training.start(config, folder);
    RunResult.of(run.test()).write(folder);
  }

  static Training training(int threads) {
    return new Training().device(DeviceChoice.Request.CPU).threads(threads);
  }
}
