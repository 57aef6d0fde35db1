package slotwise.train.run;

import java.io.IOException;
import java.nio.file.Files;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import slotwise.agent.file.Origin;
import slotwise.agent.file.PolicyFile;
import slotwise.agent.file.SavedPolicy;
import slotwise.agent.file.Window;
import slotwise.env.cluster.ClusterLayout;
import slotwise.train.Checkpoint;
import slotwise.train.Progress;
import slotwise.train.Recipe;
import slotwise.train.Snapshot;
import slotwise.train.Snapshot.Standing;
import slotwise.train.Trainer;

/** Writes a run's metrics, checkpoints and policies into its folder. */
public final class RunRecorder implements Trainer.Listener {
  private final RunFolder folder;
  private final ClusterLayout layout;
  private final Window window;
  private final Recipe recipe;
  private final String config;
  private final String workloadSha256;
  private final Consumer<Progress> onProgress;
  private final Optional<Checkpoint> saved;
  private final MetricsLog metrics;

  public RunRecorder(
      RunFolder folder,
      ClusterLayout layout,
      Window window,
      Recipe recipe,
      String workloadSha256,
      Consumer<Progress> onProgress)
      throws IOException {
    this.folder = folder;
    this.layout = layout;
    this.window = window;
    this.recipe = recipe;
    this.workloadSha256 = workloadSha256;
    this.onProgress = onProgress;
    config = Files.readString(folder.config());
    saved =
        Optional.of(folder.checkpoint())
            .filter(Files::exists)
            .map(file -> CheckpointFile.read(file, config, workloadSha256));
    Optional<Standing> start = saved.map(checkpoint -> checkpoint.last().standing());
    metrics =
        new MetricsLog(
            folder,
            start.map(Standing::iteration).orElse(0),
            start.map(Standing::seconds).orElse(0.0));
  }

  /** The checkpoint that the folder held when this recorder was made. */
  public Optional<Checkpoint> saved() {
    return saved;
  }

  @Override
  public void onIteration(Progress progress) {
    metrics.add(progress);
    onProgress.accept(progress);
  }

  /** The policies follow from the checkpoint, so a resumed run mends any that are behind it. */
  @Override
  public void onCheckpoint(Checkpoint checkpoint) {
    metrics.flush();
    CheckpointFile.write(folder.checkpoint(), checkpoint, config, workloadSha256);
    PolicyFile.write(policyOf(checkpoint.last()), folder.lastPolicy());
    PolicyFile.write(policyOf(checkpoint.best()), folder.bestPolicy());
  }

  private SavedPolicy policyOf(Snapshot snapshot) {
    Standing standing = snapshot.standing();
    var versions =
        Map.of("slotwise", versionOf(RunRecorder.class), "java", Runtime.version().toString());
    var origin =
        new Origin(
            config,
            recipe.seed(),
            standing.iteration(),
            standing.steps(),
            standing.score(),
            workloadSha256,
            versions);
    return new SavedPolicy(
        layout, window, recipe.hidden(), standing.selection(), origin, snapshot.parameters());
  }

  private static String versionOf(Class<?> type) {
    return Objects.requireNonNullElse(type.getPackage().getImplementationVersion(), "unpackaged");
  }
}
