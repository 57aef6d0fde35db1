package slotwise.env.pipeline;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import slotwise.env.InputException;
import slotwise.env.io.CsvReader;
import slotwise.env.io.DecimalColumn;
import slotwise.env.io.TableReader;
import slotwise.env.pipeline.Latency.Point;

/** A user's table of measured batch times: stage, batch, latency_ms and perhaps input_size. */
public final class Measurements {
  private static final List<String> COLUMNS = List.of("stage", "batch", "latency_ms");
  private static final int MAX_ROWS = 5_000_000;
  public static final double MAX_MS = 3_600_000;

  private record Series(String stage, String inputSize, List<Point> points) {}

  private final Path path;
  private final Map<List<String>, Series> series = new LinkedHashMap<>();

  private Measurements(Path path) {
    this.path = path;
  }

  public static boolean recognises(Path path) {
    Optional<TableReader> table = CsvReader.withAnyColumn(path, List.of("latency_ms"));
    table.ifPresent(TableReader::close);
    return table.isPresent();
  }

  public static Measurements read(Path path) {
    var measurements = new Measurements(path);
    try (TableReader table = CsvReader.withColumns(path, COLUMNS, "")) {
      var decimals = new DecimalColumn(table, "latency_ms");
      int stage = table.column("stage");
      int batch = table.column("batch");
      int latency = table.column("latency_ms");
      int size = table.column("input_size");
      for (int row = 0; table.next(); row++) {
        table.refuseExtraCells();
        double ms =
            decimals
                .parse(table.requiredText(latency))
                .orElseThrow(() -> table.notA(latency, "a number without a unit"));
        if (ms <= 0 || ms > MAX_MS) {
          throw table.error(
              "latency_ms is %s, but must be above 0 and at most an hour."
                  .formatted(table.text(latency)));
        }
        if (row == MAX_ROWS) {
          throw table.error("more than " + MAX_ROWS + " measurements, which is the limit.");
        }
        measurements.add(
            table.id(stage),
            table.text(size).isEmpty() ? "" : table.id(size),
            new Point((int) table.wholeNumber(batch, 1, 1_000_000), ms));
      }
      decimals.requireUnambiguous();
    }
    if (measurements.series.isEmpty()) {
      throw new InputException(path + ": there are no measurements below the header.");
    }
    return measurements;
  }

  private void add(String stage, String inputSize, Point point) {
    series
        .computeIfAbsent(
            key(stage, inputSize), unused -> new Series(stage, inputSize, new ArrayList<>()))
        .points()
        .add(point);
  }

  private static List<String> key(String stage, String inputSize) {
    return List.of(stage.toLowerCase(Locale.ROOT), inputSize.toLowerCase(Locale.ROOT));
  }

  public List<String> stages() {
    return series.values().stream().map(Series::stage).distinct().toList();
  }

  /** The input sizes that a stage was measured at. */
  public List<String> inputSizes(String stage) {
    return series.values().stream()
        .filter(one -> one.stage().equalsIgnoreCase(stage))
        .map(Series::inputSize)
        .toList();
  }

  /** The stage and size must be among those measured. */
  public LatencyFit fit(String stage, String inputSize) {
    return fit(Objects.requireNonNull(series.get(key(stage, inputSize))));
  }

  public List<LatencyFit> fits() {
    return series.values().stream().map(this::fit).toList();
  }

  private LatencyFit fit(Series one) {
    if (one.points().stream().mapToInt(Point::batch).distinct().count() < 2) {
      throw new InputException(
          "%s: stage %s%s has too few points to fit, since all are at batch %d. Measure at least two batch sizes."
              .formatted(
                  path,
                  one.stage(),
                  one.inputSize().isEmpty() ? "" : " at input size " + one.inputSize(),
                  one.points().get(0).batch()));
    }
    return LatencyFit.of(one.stage(), one.inputSize(), one.points());
  }
}
