package slotwise.cli.sweep;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import slotwise.cli.TrainingRun;
import slotwise.eval.Workers;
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
  public void finish(Config settings, Path path, int threads) throws IOException {
    try (var workers = new Workers(threads);
        var folder =
            Files.exists(path)
                ? RunFolder.open(path)
                : RunFolder.create(path, settings.toYaml(), Optional.empty())) {
      var run = TrainingRun.of(settings, Optional.empty(), DeviceChoice.Request.CPU, workers);
      RunResult.of(run.finish(folder, RunResult.LEARNED)).write(path);
    }
  }
}
