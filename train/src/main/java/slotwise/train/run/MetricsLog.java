package slotwise.train.run;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import slotwise.env.FileErrors;
import slotwise.env.InputException;
import slotwise.env.io.WholeFile;
import slotwise.train.Progress;

/** A run's metrics, one row for each iteration, as CSV and as TensorBoard events. */
public final class MetricsLog {
  private static final String HEADER =
      "iteration,steps,seconds,trainingScore,entropy,gradientNorm,validationScore\n";
  private static final long FLUSH_NANOS = 1_000_000_000;

  private final RunFolder folder;
  private final Path eventFile;
  private final double startTime;
  private final List<String> pending = new ArrayList<>();
  private long lastFlush = System.nanoTime();

  /** Keeps the rows up to a checkpoint. Later ones will be trained, and written, again. */
  MetricsLog(RunFolder folder, int keptIterations, double keptSeconds) throws IOException {
    this.folder = folder;
    startTime = System.currentTimeMillis() / 1e3 - keptSeconds;
    List<String> kept =
        Files.exists(folder.metrics())
            ? rows(folder.metrics()).limit(keptIterations).toList()
            : List.of();
    byte[] keptEvents = events(kept); // Refuses a damaged file before anything is written.
    WholeFile.writeString(folder.metrics(), HEADER + csv(kept));
    // TensorBoard follows a new file with a later name, but not one that was replaced.
    eventFile =
        IntStream.iterate(0, start -> start + 1)
            .mapToObj(folder::events)
            .filter(file -> !Files.exists(file))
            .findFirst()
            .orElseThrow();
    WholeFile.write(
        eventFile,
        out -> {
          out.write(EventFile.header(startTime));
          if (eventFile.equals(folder.events(0))) {
            out.write(keptEvents);
          }
          out.write(EventFile.start(startTime + keptSeconds, keptIterations + 1L));
        });
  }

  /** The rows of a metrics.csv. */
  public static List<Progress> read(Path file) throws IOException {
    return rows(file).map(row -> parse(row, file)).toList();
  }

  private static Stream<String> rows(Path file) throws IOException {
    List<String> lines = Files.readAllLines(file);
    if (!lines.isEmpty() && !lines.get(0).equals(HEADER.strip())) {
      throw foreign(lines.get(0), file);
    }
    return lines.stream().skip(1);
  }

  void add(Progress progress) {
    OptionalDouble validation = progress.validationScore();
    pending.add(
        String.join(
            ",",
            Integer.toString(progress.iteration()),
            Long.toString(progress.steps()),
            Float.toString((float) progress.seconds()),
            Float.toString((float) progress.trainingScore()),
            Float.toString((float) progress.entropy()),
            Float.toString((float) progress.gradientNorm()),
            validation.isPresent() ? Float.toString((float) validation.getAsDouble()) : ""));
    if (System.nanoTime() - lastFlush > FLUSH_NANOS) {
      flush();
    }
  }

  void flush() {
    try {
      Files.writeString(folder.metrics(), csv(pending), StandardOpenOption.APPEND);
      Files.write(eventFile, events(pending), StandardOpenOption.APPEND);
    } catch (IOException e) {
      throw new UncheckedIOException(
          "Could not write the metrics in " + folder.path() + ": " + FileErrors.reason(e), e);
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
      Progress progress = parse(row, folder.metrics());
      Map<String, Float> scalars = new LinkedHashMap<>();
      scalars.put("trainingScore", (float) progress.trainingScore());
      scalars.put("entropy", (float) progress.entropy());
      scalars.put("gradientNorm", (float) progress.gradientNorm());
      progress.validationScore().ifPresent(score -> scalars.put("validationScore", (float) score));
      events.write(
          EventFile.scalars(startTime + progress.seconds(), progress.iteration(), scalars));
    }
    return events.toByteArray();
  }

  private static Progress parse(String row, Path file) {
    String[] cells = row.split(",", -1);
    try {
      return new Progress(
          Integer.parseInt(cells[0]),
          Long.parseLong(cells[1]),
          Double.parseDouble(cells[2]),
          Double.parseDouble(cells[3]),
          Double.parseDouble(cells[4]),
          Double.parseDouble(cells[5]),
          cells[6].isEmpty()
              ? OptionalDouble.empty()
              : OptionalDouble.of(Double.parseDouble(cells[6])));
    } catch (NumberFormatException | IndexOutOfBoundsException e) {
      throw foreign(row, file);
    }
  }

  private static InputException foreign(String row, Path file) {
    return new InputException(
        "%s has a row that Slotwise did not write: %s. Move the file away, and resume."
            .formatted(file, row));
  }
}
