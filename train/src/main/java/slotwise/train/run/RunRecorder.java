package slotwise.train.run;

import java.io.IOException;
import java.nio.file.Files;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import slotwise.agent.file.Origin;
import slotwise.agent.file.PolicyFile;
import slotwise.agent.file.SavedPolicy;
import slotwise.train.Checkpoint;
import slotwise.train.Progress;
import slotwise.train.Snapshot;
import slotwise.train.ValidationResult;
import slotwise.train.learner.Nd4jRuntime;

/** Writes a run's metrics, checkpoints and policies into its folder. */
public final class RunRecorder {
  private final RunFolder folder;
  private final PolicyMetadata metadata;
  private final String folderConfig;
  private final Map<String, String> versions;
  private final @Nullable String startedFrom;
  private final Optional<Checkpoint> saved;
  private final MetricsLog metrics;

  public RunRecorder(RunFolder folder, PolicyMetadata metadata) throws IOException {
    this.folder = folder;
    this.metadata = metadata;
    startedFrom = folder.startPolicy().map(SavedPolicy::weightsSha256).orElse(null);
    String release =
        Objects.requireNonNullElse(
            getClass().getPackage().getImplementationVersion(), "unpackaged");
    versions =
        Map.of(
            "slotwise",
            release,
            "nd4j",
            Nd4jRuntime.version(),
            "java",
            Runtime.version().toString());
    folderConfig = Files.readString(folder.config());
    saved =
        Optional.of(folder.checkpoint())
            .filter(Files::exists)
            .map(file -> CheckpointFile.read(file, folderConfig, metadata.workloadSha256()));
    Optional<ValidationResult> start = saved.map(checkpoint -> checkpoint.last().validation());
    metrics =
        new MetricsLog(
            folder,
            start.map(ValidationResult::iteration).orElse(0),
            start.map(ValidationResult::seconds).orElse(0.0));
  }

  /** The checkpoint that the folder held when this recorder was made. */
  public Optional<Checkpoint> saved() {
    return saved;
  }

  public void add(Progress progress) {
    metrics.add(progress);
  }

  /** The policies follow from the checkpoint, so a resumed run mends any that are behind it. */
  public void save(Checkpoint checkpoint) {
    metrics.flush();
    CheckpointFile.write(folder.checkpoint(), checkpoint, folderConfig, metadata.workloadSha256());
    PolicyFile.write(policyOf(checkpoint.last()), folder.lastPolicy());
    PolicyFile.write(policyOf(checkpoint.bestSoFar()), folder.bestPolicy());
  }

  private SavedPolicy policyOf(Snapshot snapshot) {
    ValidationResult standing = snapshot.validation();

    var origin =
        new Origin(
            metadata.config(),
            metadata.recipe().seed(),
            standing.iteration(),
            standing.steps(),
            standing.score(),
            metadata.workloadSha256(),
            startedFrom,
            versions);
    return new SavedPolicy(
        metadata.layout(),
        metadata.window(),
        metadata.recipe().hidden(),
        standing.selection(),
        origin,
        snapshot.parameters());
  }
}
