package slotwise.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import slotwise.agent.file.SavedPolicy;
import slotwise.env.InputException;
import slotwise.eval.Workers;
import slotwise.experiment.Configs;
import slotwise.experiment.cluster.ClusterConfig;
import slotwise.experiment.config.Config;
import slotwise.experiment.log.LogConfig;
import slotwise.experiment.log.LogKeys;
import slotwise.experiment.pipeline.PipelineConfig;
import slotwise.experiment.pipeline.PipelineKeys;
import slotwise.train.DeviceChoice;
import slotwise.train.run.RunFolder;

@Command(
    name = "train",
    sortOptions = false,
    description = "Train a policy, then compare it with the baselines on unseen jobs.")
final class TrainCommand implements Callable<Integer> {
  @Parameters(
      arity = "0..1",
      paramLabel = "CONFIG",
      description = "A YAML file, or a bundled config such as deeprm.")
  private @Nullable String config;

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "The run folder. Default: a new one under runs/.")
  private @Nullable Path out;

  @Option(
      names = "--workload",
      paramLabel = "FILE",
      description =
          "A job CSV or, under a config such as hpc-log, a log to split into training, validation and test.")
  private @Nullable Path workload;

  @Option(names = "--seed", paramLabel = "N", description = "Sets train.seed.")
  private @Nullable Long seed;

  @Option(
      names = "--from",
      paramLabel = "POLICY",
      description = "Fine-tune this policy file or pretrained policy.")
  private @Nullable String from;

  @Option(
      names = "--resume",
      paramLabel = "DIR",
      description = "Go on with the run in this folder.")
  private @Nullable Path resume;

  @Option(
      names = "--time-limit",
      paramLabel = "SECONDS",
      description = "Pause after training this long, and evaluate. --resume goes on.")
  private double timeLimit = Double.POSITIVE_INFINITY;

  @Option(
      names = "--device",
      paramLabel = "DEVICE",
      description = "auto (the default), cpu or cuda.")
  private DeviceChoice.Request device = DeviceChoice.Request.AUTO;

  @Mixin private CommonOptions options = new CommonOptions();

  @Override
  public Integer call() throws IOException {
    if (!(timeLimit > 0)) {
      throw new InputException(
          "--time-limit is " + timeLimit + ", but must be a positive number of seconds.");
    }
    try (Workers workers = options.newWorkers()) {

      if (resume != null) {
        resume(resume, workers);
      } else if (config != null) {
        start(config, workers);
      } else {
        throw new InputException(
            "Name a config, as in 'slotwise train deeprm', or a run to go on with by --resume.");
      }
    }
    return 0;
  }

  private void start(String name, Workers workers) throws IOException {
    Optional<SavedPolicy> start =
        from == null ? Optional.empty() : Optional.of(Policies.read(from));
    Config settings = Configs.load(name).with(options.assignments);
    if (start.isPresent()) {
      settings = withNetworkOf(start.get(), settings);
    }
    if (seed != null) {
      settings = settings.with(List.of("train.seed=" + seed));
    }
    if (workload != null) {
      settings = settings.withWorkload(workload);
    }
    var run = TrainingRun.of(settings, start, device, workers);
    try (var folder =
        RunFolder.create(out != null ? out : unusedFolder(name), settings.toYaml(), start)) {
      run.trainAndTest(folder, timeLimit, options);
    }
  }

  private void resume(Path path, Workers workers) throws IOException {
    if (Stream.of(config, out, workload, seed, from).anyMatch(Objects::nonNull)
        || !options.assignments.isEmpty()) {
      throw new InputException(
          "--resume goes on with the run's own config, so it takes no CONFIG, --out, --workload, --seed, --from or --set.");
    }
    try (var folder = RunFolder.open(path)) {
      TrainingRun.of(Configs.load(folder.config()), folder.startPolicy(), device, workers)
          .trainAndTest(folder, timeLimit, options);
    }
  }

  /** A fine-tuned network is the policy's own, whatever the config says. */
  private static Config withNetworkOf(SavedPolicy policy, Config settings) {
    if (settings.schema() == PipelineKeys.SCHEMA) {
      return PipelineConfig.withNetworkOf(settings, policy);
    }
    return settings.schema() == LogKeys.SCHEMA
        ? LogConfig.withNetworkOf(settings, policy)
        : ClusterConfig.withNetworkOf(settings, policy);
  }

  private static Path unusedFolder(String config) {
    String stem = Path.of(config).getFileName().toString().replaceFirst("\\.ya?ml$", "");
    return IntStream.iterate(1, n -> n + 1)
        .mapToObj(n -> Path.of("runs", stem + "-" + n))
        .filter(path -> !Files.exists(path))
        .findFirst()
        .orElseThrow();
  }
}
