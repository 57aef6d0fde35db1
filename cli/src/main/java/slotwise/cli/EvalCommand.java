package slotwise.cli;

import java.io.BufferedWriter;
import java.io.File;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import slotwise.env.InputException;
import slotwise.env.io.WholeFile;
import slotwise.experiment.Evaluation;
import slotwise.experiment.EvaluationResult;
import slotwise.experiment.config.Config;
import slotwise.report.Csv;
import slotwise.report.evaluation.EvaluationReport;

@Command(
    name = "eval",
    sortOptions = false,
    description = "Compare saved policies and rules on unseen jobs.")
final class EvalCommand implements Callable<Integer> {
  private static final double USUAL_EFFORT = 10;

  @Parameters(
      paramLabel = "CONFIG",
      description = "A YAML file, or a bundled config such as deeprm.")
  private String configName = "";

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
    Config config = options.config(configName);
    checkOutputs(
        Stream.concat(Stream.ofNullable(workload), config.files().values().stream()).toList());
    EvaluationResult<?> result;
    try (var heartbeat = new Heartbeat(options.err())) {
      Evaluation<?, ?, ?> evaluation = asAsked(Evaluation.of(config)).onStage(heartbeat::stage);
      result = schedule == null ? evaluation.run() : runInto(schedule, evaluation);
    }
    // The figures are printed first, so a page that cannot be written does not cost them.
    options.print(result.findings().summary());
    if (report != null) {
      String workloadName =
          workload == null ? "the config's" : String.valueOf(workload.getFileName());
      new EvaluationReport(result).page(new File(configName).getName(), workloadName).write(report);
    }
    return 0;
  }

  private Evaluation<?, ?, ?> asAsked(Evaluation<?, ?, ?> evaluation) {
    policies.forEach(evaluation::policy);
    if (workload != null) {
      evaluation.workload(workload);
    }
    if (report != null) {
      evaluation.withCharts();
    }
    if (optimum) {
      evaluation.withOptimum(Objects.requireNonNullElse(effort, USUAL_EFFORT));
    } else if (effort != null) {
      throw new InputException("--effort limits the search for the optimum. Add --optimum.");
    }
    return evaluation.threads(options.threads()).onMessage(options.err()::println);
  }

  private static EvaluationResult<?> runInto(Path schedules, Evaluation<?, ?, ?> evaluation) {
    try (var file = WholeFile.open(schedules)) {
      var csv =
          new Csv(
              new BufferedWriter(new OutputStreamWriter(file.stream(), StandardCharsets.UTF_8)));
      EvaluationResult<?> result = evaluation.onScheduleRows(csv).run();
      csv.flush();
      file.commit();
      return result;
    }
  }

  private void checkOutputs(List<Path> inputs) throws IOException {
    if (schedule != null) {
      OutputFile.SCHEDULE.check(schedule, inputs);
    }
    if (report != null) {
      OutputFile.REPORT.check(report, inputs);
      if (schedule != null
          && schedule.toAbsolutePath().normalize().equals(report.toAbsolutePath().normalize())) {
        throw new InputException(
            "--report and --schedule both name " + report + ". Name two files.");
      }
    }
  }
}
