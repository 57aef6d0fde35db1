package slotwise.env.pipeline;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import slotwise.env.InputException;
import slotwise.env.io.Timestamps;
import slotwise.env.workload.CsvRows;
import slotwise.env.workload.CsvTable;
import slotwise.env.workload.Decimals;

/** Reads a file of timestamps: a table with a column of them, or a bare list. */
public final class TraceReader {
  /**
   * How to read the times.
   *
   * @param column its name, if it is none of the usual ones
   */
  public record Options(Optional<String> column, Trace.Unit unit, Timestamps.Order dates) {}

  private static final List<String> USUAL_COLUMNS =
      List.of("timestamp", "arrival", "arrival_time", "time", "datetime");

  /** As seconds since 1970 this is the year 5138, and as milliseconds 1973. */
  private static final double TOO_MANY_SECONDS = 1e11;

  private final Path path;
  private final Options options;
  private final Timestamps.Order dates;
  private final Decimals decimals = new Decimals();
  private final DoubleStream.Builder times = DoubleStream.builder();
  private final IntStream.Builder applications = IntStream.builder();
  private int numbers;
  private int rows;

  private TraceReader(Path path, Options options, Timestamps.Order dates) {
    this.path = path;
    this.options = options;
    this.dates = dates;
  }

  public static Trace read(Path path, Options options, List<Application> applications) {
    return Timestamps.inEitherOrder(
        options.dates(),
        "workload.dates",
        order -> new TraceReader(path, options, order).read(applications));
  }

  private Trace read(List<Application> known) {
    List<String> names = options.column().map(List::of).orElse(USUAL_COLUMNS);
    Optional<CsvTable> table = CsvTable.openWithAny(path, names);
    if (table.isPresent()) {
      try (CsvTable open = table.get()) {
        readTable(open, names, known);
      }
    } else {
      readList(names);
    }
    decimals.requireUnambiguous();
    return checked(times.build().toArray());
  }

  private void readTable(CsvTable table, List<String> names, List<Application> known) {
    int time =
        names.stream().mapToInt(table::column).filter(at -> at >= 0).findFirst().orElseThrow();
    int date = table.column("date");
    int application = table.column("application");
    List<String> keys = known.stream().map(one -> one.name().toLowerCase(Locale.ROOT)).toList();
    while (table.next()) {
      String cell = table.text(time);
      boolean isClockOnly = date >= 0 && cell.contains(":") && !Timestamps.resembles(cell);
      addTime(isClockOnly ? table.text(date) + " " + cell : cell, table::error);
      int index =
          application < 0 ? -1 : keys.indexOf(table.id(application).toLowerCase(Locale.ROOT));
      if (application >= 0 && index < 0) {
        throw table.error(
            "the application \"%s\" is unknown. The config has %s."
                .formatted(table.text(application), String.join(", ", keys)));
      }
      applications.add(index);
    }
  }

  private void readList(List<String> names) {
    try (var list = new CsvRows(path, '\t', true)) {
      while (list.next()) {
        String cell = list.cells().get(0);
        if (rows == 0
            && (list.cells().size() > 1
                || !(Decimals.resembles(cell) || Timestamps.resembles(cell)))) {
          throw new InputException(
              "%s: found no column named %s. Name the column of arrival times with --set workload.column=NAME."
                  .formatted(path, String.join(" or ", names)));
        }
        addTime(cell, list::error);
        applications.add(-1);
      }
    }
  }

  private void addTime(String cell, Function<String, InputException> error) {
    if (Decimals.resembles(cell)) {
      times.add(decimals.parse("the time", cell, error) * options.unit().seconds());
      numbers++;
    } else {
      times.add(
          Timestamps.parseExactly(cell, dates, error)
              .orElseThrow(
                  () -> error.apply("the time \"" + cell + "\" is neither a date nor a number.")));
    }
    if (++rows > Requests.MAX) {
      throw error.apply("more than " + Requests.MAX + " requests, which is the limit.");
    }
    if (numbers != 0 && numbers != rows) {
      throw error.apply("the times mix dates and numbers. Write them all one way.");
    }
  }

  private Trace checked(double[] seconds) {
    if (rows < Trace.FEWEST) {
      throw new InputException(
          "%s: %d requests are too few to split into training and test. Give at least %d."
              .formatted(path, rows, Trace.FEWEST));
    }
    var trace = new Trace(seconds, applications.build().toArray());
    if (numbers > 0 && options.unit() == Trace.Unit.AUTO) {
      double first = DoubleStream.of(seconds).min().orElseThrow();
      boolean likeDayNumbers = first > 36_000 && first < 60_000 && trace.spanSeconds() < 400;
      if (likeDayNumbers || first >= TOO_MANY_SECONDS) {
        throw new InputException(
            "%s: times such as %s may not be seconds. Say what they count with --set workload.timeUnit=days, seconds, milliseconds, microseconds or nanoseconds."
                .formatted(path, BigDecimal.valueOf(first).toPlainString()));
      }
    }
    if (trace.seconds(rows / 2 - 1) == 0 || trace.seconds(rows / 2) == trace.spanSeconds()) {
      throw new InputException(
          path
              + ": half of the requests have the same time. Check that the file kept its seconds.");
    }
    if (trace.spanSeconds() > 1e9) {
      throw new InputException(
          path
              + ": the requests span more than 30 years. Check for a stray time, and workload.timeUnit.");
    }
    return trace;
  }
}
