package slotwise.cli;

import java.io.PrintWriter;
import java.time.Duration;
import java.util.Locale;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;
import slotwise.train.Progress;

/** Shows training's progress: redrawn in place on a terminal, and now and then in a log. */
final class TrainingBar implements AutoCloseable {
  private static final int WIDTH = 79;

  private final int iterations;
  private final PrintWriter err;
  private final boolean inPlace = Boolean.getBoolean("slotwise.terminal");
  private @Nullable ProgressBar bar;

  TrainingBar(int iterations, PrintWriter err) {
    this.iterations = iterations;
    this.err = err;
  }

  void show(Progress progress) {
    if (bar == null) {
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
          String.format(Locale.ROOT, "validation %.3f", progress.validationScore().getAsDouble()));
    }
    bar.stepTo(progress.iteration());
  }

  private void draw(String line) {
    err.print(inPlace ? "\r" + line : line.strip() + System.lineSeparator());
    err.flush();
  }

  @Override
  public void close() {
    if (bar != null) {
      bar.close();
      if (inPlace) {
        err.println();
      }
    }
  }
}
