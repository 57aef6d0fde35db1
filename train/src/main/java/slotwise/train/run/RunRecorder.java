package slotwise.train.run;

import java.io.IOException;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import slotwise.agent.file.Origin;
import slotwise.agent.file.PolicyFile;
import slotwise.agent.file.SavedPolicy;
import slotwise.env.Sha256;
import slotwise.env.observe.ExtendedLayout;
import slotwise.env.observe.Layout;
import slotwise.train.Checkpoint;
import slotwise.train.Progress;
import slotwise.train.Snapshot;
import slotwise.train.ValidationResult;
import slotwise.train.learner.Nd4jRuntime;

/** Writes a run's metrics, checkpoints and policies into its folder. */
public final class RunRecorder {
  private final RunFolder folder;
  private final PolicyMetadata metadata;
  private final CheckpointFile checkpointFile;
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
    String java = Runtime.version().toString();
    versions = new HashMap<>(metadata.userCode());
    versions.putAll(Map.of("slotwise", release, "nd4j", Nd4jRuntime.version(), "java", java));
    String configSha256 = Sha256.hex(Files.readString(folder.config()));
    checkpointFile =
        new CheckpointFile(folder.checkpoint(), configSha256, metadata.workloadSha256());
    saved = checkpointFile.read();
    ValidationResult start = saved.map(checkpoint -> checkpoint.last().validation()).orElse(null);
    metrics =
        start == null
            ? new MetricsLog(folder, 0, 0)
            : new MetricsLog(folder, start.iteration(), start.seconds());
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
    checkpointFile.write(checkpoint);
    PolicyFile.write(policyOf(checkpoint.last()), folder.lastPolicy());
    PolicyFile.write(policyOf(checkpoint.bestSoFar()), folder.bestPolicy());
  }

  private SavedPolicy policyOf(Snapshot snapshot) {
    ValidationResult validation = snapshot.validation();
    var origin =
        new Origin(
            metadata.config(),
            metadata.recipe().seed(),
            validation.iteration(),
            validation.steps(),
            validation.score(),
            metadata.workloadSha256(),
            startedFrom,
            versions,
            metadata.traits());
    Layout<?> full = metadata.layout();
    return new SavedPolicy(
        full instanceof ExtendedLayout<?> wider ? wider.plain() : full,
        full instanceof ExtendedLayout<?> wider ? List.copyOf(wider.extras()) : List.of(),
        metadata.window(),
        metadata.recipe().hidden(),
        validation.selection(),
        origin,
        snapshot.parameters());
  }
}
