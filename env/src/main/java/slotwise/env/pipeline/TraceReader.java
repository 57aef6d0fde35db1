package slotwise.env.pipeline;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import slotwise.env.InputException;
import slotwise.env.io.CsvReader;
import slotwise.env.io.DecimalColumn;
import slotwise.env.io.TableReader;
import slotwise.env.io.Timestamps;
import slotwise.env.workload.DataSplit;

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

  private final TableReader table;
  private final Options options;
  private final Timestamps.Order dates;
  private final DecimalColumn decimals;
  private int numbers;
  private int rows;

  private TraceReader(TableReader table, Options options, Timestamps.Order dates) {
    this.table = table;
    this.options = options;
    this.dates = dates;
    decimals = new DecimalColumn(table, "the time");
  }

  public static Trace read(Path path, Options options, List<Application> applications) {
    List<String> names = options.column().map(List::of).orElse(USUAL_COLUMNS);
    return Timestamps.inEitherOrder(
        options.dates(),
        "workload.dates",
        order -> {
          try (TableReader table =
              CsvReader.withAnyColumn(path, names)
                  .orElseGet(() -> new CsvReader(path, CsvReader.Dialect.TABS))) {
            return new TraceReader(table, options, order).read(names, applications);
          }
        });
  }

  private Trace read(List<String> names, List<Application> known) {
    int time =
        names.stream().filter(table::hasColumn).mapToInt(table::column).findFirst().orElse(0);
    int date = table.column("date");
    int application = table.column("application");
    List<String> keys = known.stream().map(one -> one.name().toLowerCase(Locale.ROOT)).toList();
    DoubleStream.Builder times = DoubleStream.builder();
    IntStream.Builder applications = IntStream.builder();
    while (table.next()) {
      if (!table.header().isEmpty()) {
        table.refuseExtraCells();
      } else if (rows == 0 && !isBareTime()) {
        throw new InputException(
            "%s: found no column named %s. Name the column of arrival times with --set workload.column=NAME."
                .formatted(table.path(), String.join(" or ", names)));
      }
      String cell = table.requiredText(time);
      boolean isClockOnly = date >= 0 && cell.contains(":") && !Timestamps.resembles(cell);
      times.add(seconds(isClockOnly ? table.requiredText(date) + " " + cell : cell));
      applications.add(application < 0 ? -1 : application(application, keys));
    }
    decimals.requireUnambiguous();
    return checked(times.build().toArray(), applications.build().toArray());
  }

  private boolean isBareTime() {
    String cell = table.text(0);
    return table.cells().size() == 1
        && (decimals.parse(cell).isPresent() || Timestamps.resembles(cell));
  }

  private int application(int column, List<String> keys) {
    int index = keys.indexOf(table.id(column).toLowerCase(Locale.ROOT));
    if (index < 0) {
      throw table.error(
          "the application \"%s\" is unknown. The config has %s."
              .formatted(table.text(column), String.join(", ", keys)));
    }
    return index;
  }

  private double seconds(String cell) {
    OptionalDouble number = decimals.parse(cell);
    double seconds =
        number.isPresent()
            ? number.getAsDouble() * options.unit().seconds()
            : Timestamps.parse(cell, dates, /* keepsFraction= */ true, table)
                .orElseThrow(
                    () -> table.error("the time \"" + cell + "\" is neither a date nor a number."));
    numbers += number.isPresent() ? 1 : 0;
    if (++rows > Requests.MAX) {
      throw table.error("more than " + Requests.MAX + " requests, which is the limit.");
    }
    if (numbers != 0 && numbers != rows) {
      throw table.error("the times mix dates and numbers. Write them all one way.");
    }
    return seconds;
  }

  private Trace checked(double[] seconds, int[] applications) {
    Path path = table.path();
    if (rows < DataSplit.FEWEST) {
      throw new InputException(
          "%s: %d requests are too few to split into training and test. Give at least %d."
              .formatted(path, rows, DataSplit.FEWEST));
    }
    var trace = new Trace(seconds, applications);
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
