package slotwise.train.run;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import slotwise.agent.file.DataFormat;
import slotwise.env.InputException;
import slotwise.train.Checkpoint;
import slotwise.train.Snapshot;
import slotwise.train.ValidationResult;

/** Reads and writes the {@link Checkpoint} of a run with a given config and workload. */
record CheckpointFile(Path file, String configSha256, String workloadSha256) {
  private static final DataFormat FORMAT = new DataFormat("checkpoint", "SLOTWCKP", 1);

  private record Header(
      ValidationResult last, ValidationResult best, String configSha256, String workloadSha256) {}

  private record Contents(Header header, Checkpoint checkpoint) {}

  void write(Checkpoint checkpoint) {
    Snapshot last = checkpoint.last();
    Snapshot best = checkpoint.best();
    FORMAT.write(
        file,
        new Header(last.validation(), best.validation(), configSha256, workloadSha256),
        List.of(last.parameters(), best.parameters(), checkpoint.updaterState()));
  }

  /** Refuses a checkpoint that was made with another config or other jobs. */
  Optional<Checkpoint> read() {
    if (!Files.exists(file)) {
      return Optional.empty();
    }
    Contents saved = FORMAT.read(file, Header.class, CheckpointFile::contents);
    if (!configSha256.equals(saved.header.configSha256)) {
      throw changed("config.yaml", "Undo the change");
    }
    if (!workloadSha256.equals(saved.header.workloadSha256)) {
      throw changed("the workload", "Restore it");
    }
    return Optional.of(saved.checkpoint);
  }

  private static Contents contents(Header header, List<float[]> arrays) {
    var last = new Snapshot(header.last, arrays.get(0));
    var best = new Snapshot(header.best, arrays.get(1));
    return new Contents(header, new Checkpoint(last, best, arrays.get(2)));
  }

  private InputException changed(String what, String wayOut) {
    return new InputException(
        "%s: %s has changed since this checkpoint. %s, or start a new run."
            .formatted(file, what, wayOut));
  }
}
