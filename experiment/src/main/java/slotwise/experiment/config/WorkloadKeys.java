package slotwise.experiment.config;

import java.nio.file.Path;
import java.util.Optional;

/** The keys that say which jobs an experiment runs. A kind of environment takes those it needs. */
public final class WorkloadKeys {
  public static final Key<Optional<Path>> FILE =
      new Key<>("workload.file", "none", ValueType.FILE, "The file that holds the workload.");
  public static final Key<Optional<Path>> OTHER_FILE =
      new Key<>(
          "logs.NAME.file",
          Key.NO_DEFAULT,
          ValueType.FILE,
          "Another log to train on, which is read as this config says. For a log that needs keys of its own, such as its capacity, give a config file that names it.");
  public static final Key<Long> SEED =
      new Key<>("workload.seed", "0", ValueType.SEED, "Fixes the validation and test workloads.");
  public static final Key<String> PART =
      new Key<>("eval.part", "test", ValueType.oneOf("test", "all"), "What eval runs of a file.");

  private WorkloadKeys() {}
}
