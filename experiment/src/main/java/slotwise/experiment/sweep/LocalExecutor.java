package slotwise.experiment.sweep;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import slotwise.experiment.RunSources;
import slotwise.experiment.Training;
import slotwise.experiment.TrainingResult;
import slotwise.experiment.config.Config;
import slotwise.train.DeviceChoice;
import slotwise.train.run.RunFolder;

/** Trains on this machine's processor. */
public final class LocalExecutor implements RunExecutor {
  @Override
  public int runsAtOnce(int threads) {
    return threads;
  }

  @Override
  public void finish(Config config, Path folder, int threads) throws IOException {
    // The folder comes first, so that it can record any failure of a user's class.
    if (!Files.exists(folder)) {
      RunFolder.create(folder, RunSources.filesOfNewRun(config), Optional.empty()).close();
    }
    TrainingResult run = training(threads).policyName(RunResult.LEARNED).resume(folder, config);
    RunResult.of(run.test()).write(folder);
  }

  static Training training(int threads) {
    return new Training().device(DeviceChoice.Request.CPU).threads(threads);
  }
}
