package slotwise.train.run;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import slotwise.agent.file.DataFormat;
import slotwise.env.InputException;
import slotwise.env.Sha256;
import slotwise.train.Checkpoint;
import slotwise.train.Snapshot;
import slotwise.train.ValidationResult;

/** Reads and writes a run's {@link Checkpoint}. */
final class CheckpointFile {
  private static final DataFormat FORMAT = new DataFormat("checkpoint", "SLOTWCKP", 1);

  private record Header(
      ValidationResult last, ValidationResult best, String configSha256, String workloadSha256) {}

  private CheckpointFile() {}

  static void write(Path file, Checkpoint checkpoint, String config, String workloadSha256) {
    FORMAT.write(
        file,
        new Header(
            checkpoint.last().validation(),
            checkpoint.best().validation(),
            Sha256.hex(config),
            workloadSha256),
        List.of(
            checkpoint.last().parameters(),
            checkpoint.best().parameters(),
            checkpoint.updaterState()));
  }

  /** Refuses a checkpoint that was made with another config or other jobs. */
  static Checkpoint read(Path file, String config, String workloadSha256) {
    Map.Entry<Header, Checkpoint> saved =
        FORMAT.read(
            file,
            Header.class,
            (header, arrays) ->
                Map.entry(
                    header,
                    new Checkpoint(
                        new Snapshot(header.last(), arrays.get(0)),
                        new Snapshot(header.best(), arrays.get(1)),
                        arrays.get(2))));
    if (!Sha256.hex(config).equals(saved.getKey().configSha256())) {
      throw new InputException(
          file
              + ": config.yaml has changed since this checkpoint. Undo the change, or start a new run.");
    }
    if (!workloadSha256.equals(saved.getKey().workloadSha256())) {
      throw new InputException(
          file
              + ": the workload has changed since this checkpoint. Restore it, or start a new run.");
    }
    return saved.getValue();
  }
}
