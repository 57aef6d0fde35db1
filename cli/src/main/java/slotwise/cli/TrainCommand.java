package slotwise.cli;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import slotwise.env.InputException;
import slotwise.experiment.Policies;
import slotwise.experiment.Training;
import slotwise.experiment.TrainingResult;
import slotwise.experiment.code.CodeException;
import slotwise.experiment.config.Config;
import slotwise.experiment.config.TrainingKeys;
import slotwise.experiment.config.WorkloadKeys;
import slotwise.report.evaluation.TrainingReport;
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
          "A job CSV or, under a config such as hpc-log, a log to split into training, validation and test. Repeat it to train on several logs, and test on the first.")
  private @Nullable List<Path> workload;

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
    int threads = options.threads();
    TrainingResult result;
    try (var bar = new TrainingBar(threads, options.err())) {
      result =
          train(new Training().timeLimitSeconds(timeLimit).threads(threads).device(device), bar);
    }
    // The figures are printed first, so a page that cannot be written does not cost them.
    options.print(result.test().findings().summary());
    Path report = result.folder().resolve(RunFolder.REPORT);
    TrainingReport.page(result).write(report);
    options.err().println("The report is in " + report);
    return 0;
  }

  private TrainingResult train(Training training, TrainingBar bar) throws IOException {
    if (resume == null && config == null) {
      throw new InputException(
          "Name a config, as in 'slotwise train deeprm', or a run to go on with by --resume.");
    }
    if (resume != null
        && (Stream.of(config, out, workload, seed, from).anyMatch(Objects::nonNull)
            || !options.assignments.isEmpty())) {
      throw new InputException(
          "--resume goes on with the run's own config, so it takes no CONFIG, --out, --workload, --seed, --from or --set.");
    }
    Path folder =
        resume != null ? resume : out != null ? out : unusedFolder(Objects.requireNonNull(config));
    try {
      training.listener(bar).withValidationBaseline();
      return config == null ? training.resume(folder) : start(training, config, folder);
    } catch (CodeException e) {
      if (!bar.hasStarted()) {
        throw e;
      }
      throw new InputException(e.getMessage() + wayOn(folder));
    } catch (UncheckedIOException e) {
      if (bar.hasEnded()) {
        throw e;
      }
      throw new IOException(e.getMessage() + "." + wayOn(folder), e);
    }
  }

  private static String wayOn(Path folder) {
    return " Once that is mended, go on with: slotwise train --resume " + folder.normalize();
  }

  private TrainingResult start(Training training, String name, Path folder) throws IOException {
    Config asked = options.config(name);
    if (seed != null) {
      options.refuseBoth("--seed", TrainingKeys.SEED);
      asked = asked.with(TrainingKeys.SEED, seed);
    }
    if (workload != null) {
      options.refuseBoth("--workload", WorkloadKeys.FILE);
      asked = asked.withWorkloads(workload);
    }
    return from == null
        ? training.start(asked, folder)
        : training.fineTune(Policies.read(from), asked, folder);
  }

  private static Path unusedFolder(String config) {
    String stem = new File(config).getName().replaceFirst("\\.ya?ml$", "");
    return IntStream.iterate(1, n -> n + 1)
        .mapToObj(n -> Path.of("runs", stem + "-" + n))
        .filter(path -> !Files.exists(path))
        .findFirst()
        .orElseThrow();
  }
}
