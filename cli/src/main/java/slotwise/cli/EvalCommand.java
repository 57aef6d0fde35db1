package slotwise.cli;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import slotwise.agent.file.SavedPolicy;
import slotwise.cli.experiment.EvaluationSet;
import slotwise.cli.experiment.Experiment;
import slotwise.cli.experiment.OptimumSearch;
import slotwise.cli.experiment.UserRule;
import slotwise.cli.output.OutputFile;
import slotwise.cli.report.Facts;
import slotwise.cli.report.Report;
import slotwise.env.InputException;
import slotwise.eval.Contender;
import slotwise.eval.Workers;
import slotwise.experiment.Configs;
import slotwise.experiment.config.Config;

@Command(
    name = "eval",
    sortOptions = false,
    description = "Compare saved policies and rules on unseen jobs.")
final class EvalCommand implements Callable<Integer> {
  @Parameters(
      paramLabel = "CONFIG",
      description = "A YAML file, or a bundled config such as deeprm.")
  private String config = "";

  @Option(
      names = "--policy",
      paramLabel = "NAME|FILE",
      description =
          "A rule, a pretrained policy, a policy file or a rule's Java file, to run beside the config's baselines. Repeatable.")
  private List<String> policies = new ArrayList<>();

  @Option(
      names = "--workload",
      paramLabel = "FILE",
      description =
          "A job CSV or, under a config such as hpc-log, a log: all of it if it has a jobset column, or else its last 30%%.")
  private @Nullable Path workload;

  @Option(
      names = "--schedule",
      paramLabel = "FILE.csv",
      description = "Write every job's start and finish under each policy.")
  private @Nullable Path schedule;

  @Option(
      names = "--report",
      paramLabel = "FILE.html",
      description = "Write a page with the ranking, charts and a replay. It works offline.")
  private @Nullable Path report;

  @Option(
      names = "--optimum",
      description =
          "Add the best that any scheduler could do if it knew every arrival, or a proven bound on it. For a few small jobsets.")
  private boolean optimum;

  @Option(
      names = "--effort",
      paramLabel = "N",
      description =
          "The most work that --optimum spends on a jobset, in units of about a second. Default: 10.")
  private @Nullable Double effort;

  @Mixin private CommonOptions options = new CommonOptions();

  @Override
  public Integer call() throws IOException {
    Config settings = Configs.load(config).with(options.assignments);
    EvaluationSet<?, ?> trial = EvaluationSet.of(settings, Optional.ofNullable(workload));
    List<Path> inputs =
        Stream.concat(Stream.ofNullable(workload), settings.files().values().stream()).toList();
    if (schedule != null) {
      OutputFile.check("--schedule", schedule, ".csv", inputs);
    }
    if (report != null) {
      checkReport(report, inputs);
    }
    try (Workers workers = options.newWorkers()) {
      evaluate(trial, settings, workers);
    }
    return 0;
  }

  private void checkReport(Path file, List<Path> inputs) throws IOException {
    OutputFile.check("--report", file, ".html", inputs);
    if (schedule != null
        && schedule.toAbsolutePath().normalize().equals(file.toAbsolutePath().normalize())) {
      throw new InputException("--report and --schedule both name " + file + ". Name two files.");
    }
  }

  /** The figures are printed first, so a page that cannot be written does not cost them. */
  private <S, W> void evaluate(EvaluationSet<S, W> trial, Config settings, Workers workers)
      throws IOException {
    Experiment<S, W> experiment = asAsked(trial);
    List<Contender<S>> contenders = contenders(trial, workers);
    Optional<Path> scheduleFile = Optional.ofNullable(schedule);
    if (report == null) {
      experiment
          .compare(contenders, trial.workloads(), scheduleFile, workers)
          .print(options.format, options.out());
      return;
    }
    Report made = experiment.report(contenders, trial.workloads(), scheduleFile, workers);
    made.findings().print(options.format, options.out());
    var facts =
        new Facts("Evaluation")
            .add("Config", new File(config).getName())
            .add(
                "Workload",
                workload == null ? "the config's" : String.valueOf(workload.getFileName()));
    made.write(
        report,
        new Report.Occasion(
            "Evaluation report", policies, List.of(), facts, settings, workers.count()));
  }

  private <S, W> Experiment<S, W> asAsked(EvaluationSet<S, W> trial) {
    if (optimum) {
      var search =
          new OptimumSearch(
              Objects.requireNonNullElse(effort, OptimumSearch.USUAL_EFFORT), options.err());
      return trial.experiment().withOptimum(search, trial.workloads());
    }
    if (effort != null) {
      throw new InputException("--effort limits the search for the optimum. Add --optimum.");
    }
    return trial.experiment();
  }

  /** Policy files come first, so that a bad one is refused before any rule is tuned. */
  private <S> List<Contender<S>> contenders(EvaluationSet<S, ?> trial, Workers workers)
      throws IOException {
    Experiment<S, ?> experiment = trial.experiment();
    List<String> names =
        Stream.concat(policies.stream(), experiment.baselines().stream()).distinct().toList();
    if (names.isEmpty()) {
      throw new InputException(
          "There is nothing to evaluate. Name a --policy, or fill in eval.baselines.");
    }
    List<Contender<S>> contenders = new ArrayList<>();
    for (String name : names) {
      if (UserRule.isNamedBy(name)) {
        contenders.add(experiment.userRule(name));
      } else if (!experiment.isRule(name)) {
        contenders.add(experiment.learned(name, readPolicy(name, trial)));
      }
    }
    contenders.addAll(
        experiment.tunedRules(names.stream().filter(experiment::isRule).toList(), workers));
    contenders.addAll(experiment.companions(names, workers, options.err()));
    return contenders;
  }

  private SavedPolicy readPolicy(String name, EvaluationSet<?, ?> trial) throws IOException {
    if (!Files.exists(Path.of(name)) && !Policies.pretrained().contains(name)) {
      throw new InputException(
          "--policy %s is not a file, a pretrained policy (%s) or a rule (%s)."
              .formatted(
                  name, String.join(", ", Policies.pretrained()), trial.experiment().ruleNames()));
    }
    SavedPolicy policy = Policies.read(name);
    if (trial
        .wholeFileSha256()
        .map(Supplier::get)
        .equals(Optional.of(policy.origin().workloadSha256()))) {
      options
          .err()
          .println(
              "Note: "
                  + name
                  + " was trained on the earlier of these jobs. For unseen jobs only, evaluate with its run's config.yaml and no --workload.");
    }
    return policy;
  }
}
