package slotwise.report.evaluation;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import slotwise.experiment.TrainingResult;
import slotwise.experiment.result.Numbers;
import slotwise.report.html.Facts;
import slotwise.report.html.Page;
import slotwise.train.DeviceChoice;
import slotwise.train.Progress;
import slotwise.train.ValidationResult;

/** The page of a training run: its test, with its learning curves. */
public final class TrainingReport {
  private TrainingReport() {}

  public static Page page(TrainingResult run) throws IOException {
    DeviceChoice device = run.device();
    Facts facts =
        new Facts("Training")
            .add(
                "Iterations",
                Numbers.fixed(run.last().iteration(), 0)
                    + " of "
                    + Numbers.fixed(run.plannedIterations(), 0))
            .add("Steps", Numbers.fixed((double) run.last().steps(), 0))
            .add("Seconds", Numbers.fixed(run.last().seconds(), 1))
            .add(
                "Policy kept",
                "iteration %s, with a validation score of %s"
                    .formatted(
                        Numbers.fixed(run.best().iteration(), 0),
                        Numbers.significant(run.best().score())))
            // The reason for a CPU may quote a library's path.
            .add(
                "Last trained on",
                device.route() == DeviceChoice.Route.CPU ? "the CPU" : device.description());
    return new EvaluationReport(run.test()).page("Training report", history(run), facts);
  }

  /** The metrics have no row for a validation before training or at a pause, yet it may be best. */
  private static List<Progress> history(TrainingResult run) throws IOException {
    ValidationResult best = run.best();
    List<Progress> rows = new ArrayList<>(run.history());
    if (rows.stream()
        .noneMatch(
            row -> row.iteration() == best.iteration() && row.validationScore().isPresent())) {
      double none = Double.NaN;
      OptionalDouble score = OptionalDouble.of(best.score());
      rows.add(
          new Progress(best.iteration(), best.steps(), best.seconds(), none, none, none, score));
    }
    return rows;
  }
}
