package slotwise.experiment;

import java.nio.file.Path;
import slotwise.train.DeviceChoice;
import slotwise.train.Progress;
import slotwise.train.ValidationResult;

/** Hears how a {@link Training} goes, on the thread that started it. */
@FunctionalInterface
public interface TrainingListener {
  /** Follows each iteration. */
  void onProgress(Progress progress);

  /** Precedes the first iteration. The count is the whole run's, even if it is being resumed. */
  default void onStart(Path folder, int iterations, DeviceChoice device) {}

  /** Follows {@link #onStart}, if {@link Training#withValidationBaseline} asked for it. */
  default void onBaseline(ValidationBaseline baseline) {}

  /** Hears what a resumed run has to say of the user's Java files, as a sentence. */
  default void onMessage(String message) {}

  /** Follows the last iteration, and precedes the test. */
  default void onEnd(TrainingResult.Ending ending, ValidationResult best) {}
}
