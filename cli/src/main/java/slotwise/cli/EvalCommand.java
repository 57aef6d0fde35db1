package slotwise.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import slotwise.agent.file.SavedPolicy;
import slotwise.agent.rules.Rules;
import slotwise.cli.config.Experiment;
import slotwise.cli.config.Settings;
import slotwise.cli.config.Trial;
import slotwise.cli.output.ComparisonOutput;
import slotwise.cli.output.ScheduleCsv;
import slotwise.env.InputException;
import slotwise.env.cluster.ClusterState;
import slotwise.env.cluster.Schedule;
import slotwise.eval.Comparison;
import slotwise.eval.Contender;
import slotwise.eval.Workers;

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

  @Mixin private CommonOptions options = new CommonOptions();

  @Override
  public Integer call() throws IOException {
    Settings settings = Settings.load(config).with(options.assignments);
    Trial trial = workload == null ? Trial.of(settings) : Trial.of(settings, workload);
    if (schedule != null) {
      ScheduleCsv.checkTarget(
          schedule,
          Stream.concat(Stream.ofNullable(workload), settings.workloadFile().stream()).toList());
    }
    try (Workers workers = options.newWorkers()) {
      List<Contender<ClusterState>> contenders = contenders(trial, workers);

      Function<BiConsumer<String, List<Schedule>>, Comparison> compare =
          sink -> trial.experiment().compare(contenders, trial.jobsets(), sink, workers);
      Comparison comparison =
          schedule == null
              ? compare.apply((name, schedules) -> {})
              : ScheduleCsv.write(schedule, compare);
      ComparisonOutput.print(comparison, options.format, options.out());
    }
    return 0;
  }

  /** Policy files come first, so that a bad one is refused before any rule is tuned. */
  private List<Contender<ClusterState>> contenders(Trial trial, Workers workers)
      throws IOException {
    Experiment experiment = trial.experiment();
    List<String> names =
        Stream.concat(policies.stream(), experiment.baselines().stream()).distinct().toList();
    if (names.isEmpty()) {
      throw new InputException(
          "There is nothing to evaluate. Name a --policy, or fill in eval.baselines.");
    }
    List<Contender<ClusterState>> contenders = new ArrayList<>();
    for (String name : names) {
      if (UserRule.isNamedBy(name)) {
        contenders.add(UserRule.load(name));
      } else if (!experiment.isRule(name)) {
        contenders.add(experiment.learned(name, readPolicy(name, trial)));
      }
    }
    contenders.addAll(
        experiment.tunedRules(names.stream().filter(experiment::isRule).toList(), workers));
    if (experiment.cluster().misreport().isPresent() && names.contains("optim")) {
      List<String> missing =
          Rules.PAID_OPTIM.stream().filter(name -> !names.contains(name)).toList();
      contenders.addAll(paidOptim(missing, experiment, workers));
    }
    return contenders;
  }

  /**
   * Shows a lie under optim with payments too. Nobody named these rules, so an infinite payment is
   * only a note.
   */
  private List<Contender<ClusterState>> paidOptim(
      List<String> names, Experiment experiment, Workers workers) {
    try {
      return experiment.tunedRules(names, workers);
    } catch (InputException e) {
      options.err().println("Note: optim is shown without payments, since " + e.getMessage());
      return List.of();
    }
  }

  private SavedPolicy readPolicy(String name, Trial trial) throws IOException {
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
                  + " was trained on the first 60% of these jobs. For unseen jobs only, evaluate with its run's config.yaml and no --workload.");
    }
    return policy;
  }
}
