package slotwise.experiment;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import slotwise.agent.file.PolicyFile;
import slotwise.agent.file.SavedPolicy;
import slotwise.experiment.config.Key;
import slotwise.experiment.result.Fields;
import slotwise.train.DeviceChoice;
import slotwise.train.Progress;
import slotwise.train.ValidationResult;
import slotwise.train.run.MetricsLog;
import slotwise.train.run.RunFolder;

/**
 * How a {@link Training} ended.
 *
 * @param folder the run folder
 * @param last the validation of the last iteration
 * @param best the validation of the policy that was kept
 * @param test that policy beside the baselines, on work that it has not seen
 */
public record TrainingResult(
    Path folder,
    Ending ending,
    int plannedIterations,
    ValidationResult last,
    ValidationResult best,
    DeviceChoice device,
    EvaluationResult<?> test) {
  /** Why training ended. */
  public enum Ending {
    /** It made every planned iteration. */
    COMPLETE,
    /** Validation went {@code train.stopAfter} iterations without a better score. */
    STOPPED_EARLY,
    /** It reached the time limit, and can be resumed. */
    PAUSED
  }

  public Path bestPolicyFile() {
    return folder.resolve(RunFolder.BEST_POLICY);
  }

  /** Reads the policy with the best validation score. */
  public SavedPolicy bestPolicy() {
    return PolicyFile.read(bestPolicyFile());
  }

  /** Reads the figures of every iteration, including those before a resumption. */
  public List<Progress> history() throws IOException {
    return MetricsLog.read(folder.resolve(RunFolder.METRICS));
  }

  /** All of it as plain data: what summary.json holds, the files, the ending and the history. */
  public Fields data() throws IOException {
    return summary()
        .with("folder", folder.toString())
        .with("policy", bestPolicyFile().toString())
        .with("ending", Key.nameOf(ending))
        .with("history", history().stream().map(TrainingResult::dataOf).toList());
  }

  /** One iteration's figures as plain data. */
  public static Fields dataOf(Progress progress) {
    return new Fields()
        .with("iteration", progress.iteration())
        .with("steps", progress.steps())
        .with("seconds", progress.seconds())
        .with("trainingScore", progress.trainingScore())
        .with("entropy", progress.entropy())
        .with("gradientNorm", progress.gradientNorm())
        .with("validationScore", progress.validationScore());
  }

  /** The contents of the run's summary.json. */
  Fields summary() {
    return new Fields()
        .with("iterations", last.iteration())
        .with("steps", last.steps())
        .with("seconds", last.seconds())
        .with("bestIteration", best.iteration())
        .with("bestValidationScore", best.score())
        .with("test", test.findings().summary().data());
  }
}
