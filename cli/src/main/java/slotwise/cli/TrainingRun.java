package slotwise.cli;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import slotwise.agent.file.PolicyFile;
import slotwise.agent.file.SavedPolicy;
import slotwise.cli.experiment.Experiment;
import slotwise.cli.output.Findings;
import slotwise.cli.output.Json;
import slotwise.cli.output.TextTable;
import slotwise.cli.report.Facts;
import slotwise.cli.report.Report;
import slotwise.cli.report.Value;
import slotwise.env.io.WholeFile;
import slotwise.env.observe.Layout;
import slotwise.eval.Contender;
import slotwise.eval.Workers;
import slotwise.experiment.config.Config;
import slotwise.experiment.config.WorkloadKeys;
import slotwise.train.Checkpoint;
import slotwise.train.DeviceChoice;
import slotwise.train.Progress;
import slotwise.train.Trainer;
import slotwise.train.ValidationResult;
import slotwise.train.algorithm.TrainingConfig;
import slotwise.train.rollout.TrainingTask;
import slotwise.train.run.MetricsLog;
import slotwise.train.run.PolicyMetadata;
import slotwise.train.run.RunFolder;
import slotwise.train.run.RunRecorder;

/** One run of training and its final test. Bad input is refused before it needs a folder. */
public final class TrainingRun<S, W> {
  private final Config settings;
  private final Optional<SavedPolicy> start;
  private final Workers workers;
  private final Experiment<S, W> experiment;
  private final TrainingTask<S, W> problem;
  private final DeviceChoice device;

  private TrainingRun(
      Config settings,
      Experiment<S, W> experiment,
      Optional<SavedPolicy> start,
      DeviceChoice.Request request,
      Workers workers) {
    this.settings = settings;
    this.experiment = experiment;
    this.start = start;
    this.workers = workers;
    Layout<S> layout =
        start
            .map(policy -> experiment.layoutOf("The policy to start from", policy))
            .orElse(experiment.layout());
    problem = experiment.problem(layout, workers);
    device = DeviceChoice.of(request, layout, experiment.recipe().hidden());
  }

  public static TrainingRun<?, ?> of(
      Config settings, Optional<SavedPolicy> start, DeviceChoice.Request request, Workers workers) {
    if (settings.evaluatesWholeFile()) {
      throw settings.error(
          WorkloadKeys.PART,
          "train is judged on jobs that it has not seen. Use it with eval only.");
    }
    return new TrainingRun<>(settings, Experiment.of(settings), start, request, workers);
  }

  /** The figures are printed first, so a page that cannot be written does not cost them. */
  void trainAndTest(RunFolder folder, double timeLimit, FormatOption output) throws IOException {
    PrintWriter err = output.err();

    Checkpoint end;
    try {
      end = train(folder, timeLimit, err);
    } catch (UncheckedIOException e) {
      throw new IOException(
          e.getMessage() + ". Make room, then go on with: slotwise train --resume " + folder.path(),
          e);
    }
    Report report = test(folder, end, folder.bestPolicy().toString());
    report.findings().print(output.format, output.out());
    report.write(folder.report(), occasion(folder, end));
    err.println("The report is in " + folder.report());
  }

  /** As one run of many: to its end, in silence, and without a page of its own. */
  public Report finish(RunFolder folder, String policyName) throws IOException {
    var silence = new PrintWriter(Writer.nullWriter());
    return test(folder, train(folder, Double.POSITIVE_INFINITY, silence), policyName);
  }

  private Report test(RunFolder folder, Checkpoint end, String policyName) {
    List<Contender<S>> contenders = new ArrayList<>();
    contenders.add(experiment.learned(policyName, PolicyFile.read(folder.bestPolicy())));
    contenders.addAll(experiment.tunedRules(experiment.baselines(), workers));
    Report report =
        experiment.report(contenders, experiment.workloads().test(), Optional.empty(), workers);
    WholeFile.writeString(folder.summary(), Json.text(summary(end, report.findings())));
    return report;
  }

  /** The metrics have no row for a validation before training or at a pause, yet it may be best. */
  private static List<Progress> history(RunFolder folder, ValidationResult best)
      throws IOException {
    List<Progress> rows = new ArrayList<>(MetricsLog.read(folder.metrics()));
    if (rows.stream()
        .noneMatch(
            row -> row.iteration() == best.iteration() && row.validationScore().isPresent())) {
      rows.add(
          new Progress(
              best.iteration(),
              best.steps(),
              best.seconds(),
              Double.NaN,
              Double.NaN,
              Double.NaN,
              OptionalDouble.of(best.score())));
    }
    return rows;
  }

  private Report.Occasion occasion(RunFolder folder, Checkpoint end) throws IOException {
    ValidationResult last = end.last().validation();
    ValidationResult best = end.bestSoFar().validation();
    var facts =
        new Facts("Training")
            .add(
                "Iterations",
                TextTable.fixed(last.iteration(), 0)
                    + " of "
                    + TextTable.fixed(experiment.recipe().totalIterations(), 0))
            .add("Steps", TextTable.fixed((double) last.steps(), 0))
            .add("Seconds", TextTable.fixed(last.seconds(), 1))
            .add(
                "Policy kept",
                "iteration "
                    + TextTable.fixed(best.iteration(), 0)
                    + ", with a validation score of "
                    + Value.text(best.score()))
            // The reason for a CPU may quote a library's path.
            .add(
                "Last trained on",
                device.route() == DeviceChoice.Route.CPU ? "the CPU" : device.description());
    return new Report.Occasion(
        "Training report",
        List.of(folder.bestPolicy().toString()),
        history(folder, best),
        facts,
        settings,
        workers.count());
  }

  private Checkpoint train(RunFolder folder, double timeLimit, PrintWriter err) throws IOException {
    TrainingConfig recipe = experiment.recipe();
    var recorder =
        new RunRecorder(
            folder,
            new PolicyMetadata(
                problem.layout(),
                experiment.window(),
                recipe,
                settings.withoutFolders().toYaml(),
                experiment.workloads().fingerprint()));
    err.println(
        "Training in "
            + folder.path()
            + " with "
            + TextTable.count(workers.count(), "thread")
            + " on "
            + device.description());
    try (var trainer = new Trainer<>(problem, recipe, device.devices(), workers)) {
      start.ifPresent(policy -> trainer.startFrom(policy.parameters()));
      Checkpoint end;
      try (var bar = new TrainingBar(recipe.totalIterations(), err)) {
        end =
            trainer.train(
                recorder.saved(), new Watcher(recorder, bar, System.nanoTime(), timeLimit));
      }
      if (!trainer.hasEnded(end)) {
        err.println(
            "Paused at the time limit. Go on with: slotwise train --resume " + folder.path());
      } else if (end.last().validation().iteration() < recipe.totalIterations()) {
        err.println(
            "Stopped early: validation has not improved since iteration "
                + end.best().validation().iteration()
                + ".");
      }
      return end;
    }
  }

  private record Watcher(RunRecorder recorder, TrainingBar bar, long startNanos, double timeLimit)
      implements Trainer.Listener {
    @Override
    public void onIteration(Progress progress) {
      recorder.add(progress);
      bar.show(progress);
    }

    @Override
    public void onCheckpoint(Checkpoint checkpoint) {
      recorder.save(checkpoint);
    }

    @Override
    public boolean wantsPause() {
      return (System.nanoTime() - startNanos) / 1e9 >= timeLimit;
    }
  }

  private static JsonObject summary(Checkpoint end, Findings findings) {
    ValidationResult last = end.last().validation();
    var summary = new JsonObject();
    summary.addProperty("iterations", last.iteration());
    summary.addProperty("steps", last.steps());
    summary.addProperty("seconds", last.seconds());
    summary.addProperty("bestIteration", end.bestSoFar().validation().iteration());
    summary.addProperty("bestValidationScore", end.bestSoFar().validation().score());
    summary.add("test", findings.toJson());
    return summary;
  }
}
