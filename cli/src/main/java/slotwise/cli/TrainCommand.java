package slotwise.cli;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import slotwise.agent.file.PolicyFile;
import slotwise.agent.file.WholeFile;
import slotwise.agent.file.Window;
import slotwise.cli.config.Experiment;
import slotwise.cli.config.Settings;
import slotwise.cli.output.ComparisonOutput;
import slotwise.cli.output.Json;
import slotwise.env.InputException;
import slotwise.env.cluster.ClusterState;
import slotwise.eval.Comparison;
import slotwise.eval.Contender;
import slotwise.eval.Workers;
import slotwise.train.Checkpoint;
import slotwise.train.DeviceChoice;
import slotwise.train.Recipe;
import slotwise.train.Snapshot.Standing;
import slotwise.train.Trainer;
import slotwise.train.run.RunFolder;
import slotwise.train.run.RunRecorder;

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
      description = "A job CSV to split into training, validation and test.")
  private @Nullable Path workload;

  @Option(names = "--seed", paramLabel = "N", description = "Sets train.seed.")
  private @Nullable Long seed;

  @Option(
      names = "--device",
      paramLabel = "DEVICE",
      description = "auto (the default), cpu or cuda.")
  private DeviceChoice.Request device = DeviceChoice.Request.AUTO;

  @Option(
      names = "--resume",
      paramLabel = "DIR",
      description = "Go on with the run in this folder.")
  private @Nullable Path resume;

  @Mixin private CommonOptions options = new CommonOptions();

  @Override
  public Integer call() throws IOException {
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
    Settings settings = Settings.load(name).with(options.assignments);
    if (seed != null) {
      settings = settings.with(List.of("train.seed=" + seed));
    }
    if (workload != null) {
      settings = settings.withWorkload(workload);
    }
    Experiment experiment = Experiment.of(settings);
    DeviceChoice choice = chooseDevice(experiment);
    try (var folder = RunFolder.create(out != null ? out : unusedFolder(name), settings.toYaml())) {
      train(experiment, choice, folder, workers);
    }
  }

  private void resume(Path path, Workers workers) throws IOException {
    if (config != null
        || out != null
        || workload != null
        || seed != null
        || !options.assignments.isEmpty()) {
      throw new InputException(
          "--resume goes on with the run's own config, so it takes no CONFIG, --out, --workload, --seed or --set.");
    }
    try (var folder = RunFolder.open(path)) {
      Experiment experiment = Experiment.of(Settings.load(folder.config()));
      train(experiment, chooseDevice(experiment), folder, workers);
    }
  }

  private DeviceChoice chooseDevice(Experiment experiment) {
    return DeviceChoice.of(device, experiment.layout(), experiment.recipe().hidden());
  }

  private static Path unusedFolder(String config) {
    String stem = Path.of(config).getFileName().toString().replaceFirst("\\.ya?ml$", "");
    return IntStream.iterate(1, n -> n + 1)
        .mapToObj(n -> Path.of("runs", stem + "-" + n))
        .filter(path -> !Files.exists(path))
        .findFirst()
        .orElseThrow();
  }

  private void train(Experiment experiment, DeviceChoice choice, RunFolder folder, Workers workers)
      throws IOException {
    Recipe recipe = experiment.recipe();
    options
        .err()
        .println(
            "Training in "
                + folder.path()
                + " with "
                + workers.count()
                + (workers.count() == 1 ? " thread" : " threads")
                + " on "
                + choice.description());
    Checkpoint end;
    try (var trainer =
            new Trainer<>(experiment.problem(workers), recipe, choice.devices(), workers);
        var bar = new TrainingBar(recipe.totalIterations(), options.err())) {
      var recorder =
          new RunRecorder(
              folder,
              experiment.layout(),
              Window.of(experiment.cluster()),
              recipe,
              experiment.workloads().fingerprint(),
              bar::show);
      end = trainer.train(recorder.saved(), recorder);
    } catch (UncheckedIOException e) {
      throw new IOException(
          e.getMessage() + ". Make room, then go on with: slotwise train --resume " + folder.path(),
          e);
    }
    List<Contender<ClusterState>> contenders = new ArrayList<>();
    contenders.add(
        experiment.learned(folder.bestPolicy().toString(), PolicyFile.read(folder.bestPolicy())));
    contenders.addAll(experiment.tunedRules(experiment.baselines(), workers));
    Comparison comparison =
        experiment
            .evaluator(workers)
            .compare(contenders, experiment.workloads().test(), (name, schedules) -> {});
    WholeFile.writeString(folder.summary(), Json.text(summary(end, comparison)));
    ComparisonOutput.print(comparison, options.format, options.out());
  }

  private static JsonObject summary(Checkpoint end, Comparison comparison) {
    Standing last = end.last().standing();
    var summary = new JsonObject();
    summary.addProperty("iterations", last.iteration());
    summary.addProperty("steps", last.steps());
    summary.addProperty("seconds", last.seconds());
    summary.addProperty("bestIteration", end.best().standing().iteration());
    summary.addProperty("bestValidationScore", end.best().standing().score());
    summary.add("test", ComparisonOutput.toJson(comparison));
    return summary;
  }
}
