package slotwise.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;
import slotwise.experiment.TrainingListener;
import slotwise.experiment.TrainingResult;
import slotwise.experiment.ValidationBaseline;
import slotwise.experiment.result.Numbers;
import slotwise.train.DeviceChoice;
import slotwise.train.Progress;
import slotwise.train.ValidationResult;

/** Shows training's progress: redrawn in place on a terminal, and now and then in a log. */
final class TrainingBar implements TrainingListener, AutoCloseable {
  private static final int WIDTH = 79;

  private final int threads;
  private final PrintWriter err;
  private final Heartbeat heartbeat;
  private final boolean inPlace = Boolean.getBoolean("slotwise.terminal");
  private Path folder = Path.of("");
  private int iterations;
  private boolean hasStarted;
  private boolean hasEnded;
  private String besideScore = "";
  private @Nullable ProgressBar bar;

  TrainingBar(int threads, PrintWriter err) {
    this.threads = threads;
    this.err = err;
    heartbeat = new Heartbeat(err);
    heartbeat.stage("Preparing to train");
  }

  @Override
  public void onStart(Path runFolder, int planned, DeviceChoice device) {
    hasStarted = true;
    folder = runFolder;
    iterations = planned;
    err.println(
        "Training in "
            + folder
            + " with "
            + Numbers.count(threads, "thread")
            + " on "
            + device.description());
  }

  @Override
  public void onMessage(String message) {
    err.println(message);
  }

  @Override
  public void onBaseline(ValidationBaseline baseline) {
    besideScore = ", rule " + figure(baseline.score());
    err.println(
        "The best rule in validation is "
            + baseline.rule()
            + ", with a score of "
            + figure(baseline.score())
            + ". Lower is better.");
  }

  @Override
  public void onProgress(Progress progress) {
    if (bar == null) {
      heartbeat.stage("");
      bar =
          new ProgressBarBuilder()
              .setInitialMax(iterations)
              .startsFrom(
                  progress.iteration(), Duration.ofMillis((long) (1000 * progress.seconds())))
              .setStyle(ProgressBarStyle.ASCII)
              .setUpdateIntervalMillis(inPlace ? 250 : 5000)
              .setMaxRenderedLength(WIDTH)
              .setConsumer(new DelegatingProgressBarConsumer(this::draw, WIDTH))
              .build();
    }
    if (progress.validationScore().isPresent()) {
      bar.setExtraMessage(
          "validation " + figure(progress.validationScore().getAsDouble()) + besideScore);
    }
    bar.stepTo(progress.iteration());
  }

  @Override
  public void onEnd(TrainingResult.Ending ending, ValidationResult best) {
    closeBar();
    heartbeat.stage("Testing the policy beside the rules");
    hasEnded = true;
    if (ending == TrainingResult.Ending.PAUSED) {
      err.println("Paused at the time limit. Go on with: slotwise train --resume " + folder);
    } else if (ending == TrainingResult.Ending.STOPPED_EARLY) {
      err.println(
          "Stopped early: validation has not improved since iteration " + best.iteration() + ".");
    }
  }

  boolean hasStarted() {
    return hasStarted;
  }

  boolean hasEnded() {
    return hasEnded;
  }

  private static String figure(double score) {
    return String.format(Locale.ROOT, "%.4g", score);
  }

  private void draw(String line) {
    err.print(inPlace ? "\r" + line : line.strip() + System.lineSeparator());
    err.flush();
  }

  @Override
  public void close() {
    closeBar();
    heartbeat.close();
  }

  private void closeBar() {
    if (bar != null) {
      bar.close();
      bar = null;
      if (inPlace) {
        err.println();
      }
    }
  }
}
