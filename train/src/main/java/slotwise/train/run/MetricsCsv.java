package slotwise.train.run;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import slotwise.agent.file.WholeFile;
import slotwise.train.Progress;

/** A run's metrics, one row for each iteration. */
final class MetricsCsv {
  private static final String HEADER =
      "iteration,steps,seconds,trainingScore,entropy,gradientNorm,validationScore";

  private final Path file;
  private final StringBuilder pending = new StringBuilder();

  /** Keeps the rows of the first iterations. Later ones will be trained, and written, again. */
  MetricsCsv(Path file, int keptIterations) throws IOException {
    this.file = file;
    List<String> lines = Files.exists(file) ? Files.readAllLines(file) : List.of(HEADER);
    WholeFile.writeString(
        file,
        String.join("\n", lines.subList(0, Math.min(lines.size(), keptIterations + 1))) + "\n");
  }

  void add(Progress progress) {
    OptionalDouble validation = progress.validationScore();
    pending.append(
        String.format(
            Locale.ROOT,
            "%d,%d,%.3f,%.5f,%.5f,%.5g,%s\n",
            progress.iteration(),
            progress.steps(),
            progress.seconds(),
            progress.trainingScore(),
            progress.entropy(),
            progress.gradientNorm(),
            validation.isPresent()
                ? String.format(Locale.ROOT, "%.5f", validation.getAsDouble())
                : ""));
  }

  void flush() {
    try {
      Files.writeString(file, pending, StandardOpenOption.APPEND);
      pending.setLength(0);
    } catch (IOException e) {
      throw new UncheckedIOException("Could not write " + file + ": " + e.getMessage(), e);
    }
  }
}
