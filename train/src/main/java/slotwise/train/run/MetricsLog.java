package slotwise.train.run;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.stream.Collectors;
import slotwise.agent.file.WholeFile;
import slotwise.env.InputException;
import slotwise.train.Progress;

/** A run's metrics, one row for each iteration, as CSV and as TensorBoard events. */
final class MetricsLog {
  private static final List<String> COLUMNS =
      List.of(
          "iteration",
          "steps",
          "seconds",
          "trainingScore",
          "entropy",
          "gradientNorm",
          "validationScore");
  private static final int SECONDS = COLUMNS.indexOf("seconds");
  private static final long FLUSH_NANOS = 1_000_000_000;

  private final RunFolder folder;
  private final double startTime;
  private final List<String> pending = new ArrayList<>();
  private long lastFlush = System.nanoTime();

  /** Keeps the rows up to a checkpoint. Later ones will be trained, and written, again. */
  MetricsLog(RunFolder folder, int keptIterations, double keptSeconds) throws IOException {
    this.folder = folder;
    startTime = System.currentTimeMillis() / 1e3 - keptSeconds;
    if (Files.exists(folder.metrics())) {
      Files.readAllLines(folder.metrics()).stream()
          .skip(1)
          .limit(keptIterations)
          .forEach(pending::add);
    }
    WholeFile.writeString(folder.metrics(), String.join(",", COLUMNS) + "\n" + csv(pending));
    WholeFile.write(
        folder.events(),
        out -> {
          out.write(EventFile.header(startTime));
          out.write(events(pending));
        });
    pending.clear();
  }

  void add(Progress progress) {
    OptionalDouble validation = progress.validationScore();
    pending.add(
        progress.iteration()
            + ","
            + progress.steps()
            + ","
            + (float) progress.seconds()
            + ","
            + (float) progress.trainingScore()
            + ","
            + (float) progress.entropy()
            + ","
            + (float) progress.gradientNorm()
            + ","
            + (validation.isPresent() ? Float.toString((float) validation.getAsDouble()) : ""));
    if (System.nanoTime() - lastFlush > FLUSH_NANOS) {
      flush();
    }
  }

  void flush() {
    try {
      Files.writeString(folder.metrics(), csv(pending), StandardOpenOption.APPEND);
      Files.write(folder.events(), events(pending), StandardOpenOption.APPEND);
    } catch (IOException e) {
      throw new UncheckedIOException(
          "Could not write the metrics in " + folder.path() + ": " + e.getMessage(), e);
    }
    pending.clear();
    lastFlush = System.nanoTime();
  }

  private static String csv(List<String> rows) {
    return rows.stream().map(row -> row + "\n").collect(Collectors.joining());
  }

  private byte[] events(List<String> rows) throws IOException {
    var events = new ByteArrayOutputStream();
    for (String row : rows) {
      String[] cells = row.split(",", -1);
      Map<String, Float> scalars = new LinkedHashMap<>();
      try {
        for (int column = SECONDS + 1; column < COLUMNS.size(); column++) {
          if (!cells[column].isEmpty()) {
            scalars.put(COLUMNS.get(column), Float.valueOf(cells[column]));
          }
        }
        events.write(
            EventFile.scalars(
                startTime + Double.parseDouble(cells[SECONDS]), Long.parseLong(cells[0]), scalars));
      } catch (NumberFormatException | IndexOutOfBoundsException e) {
        throw new InputException(
            folder.metrics()
                + " has a row that Slotwise did not write: "
                + row
                + ". Move the file away, and resume.");
      }
    }
    return events.toByteArray();
  }
}
