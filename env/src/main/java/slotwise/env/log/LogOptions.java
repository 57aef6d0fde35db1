package slotwise.env.log;

import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import slotwise.env.io.Timestamps;

/**
 * How to read a log.
 *
 * @param zone of the dates that name none. If it is not given, they are taken as UTC
 * @param header the names of the columns of a file that has no header row, or none
 * @param columns where a table holds a field, if not under one of its usual names
 */
public record LogOptions(
    Format format,
    Processors processors,
    Timestamps.Order dates,
    Optional<ZoneId> zone,
    List<String> header,
    Map<LogField, ColumnFormula> columns) {
  public static final LogOptions AUTO =
      new LogOptions(
          Format.AUTO,
          Processors.REQUESTED,
          Timestamps.Order.AUTO,
          Optional.empty(),
          List.of(),
          Map.of());

  /** The kind of file. */
  public enum Format {
    AUTO,
    SWF,
    SACCT,
    CSV,
    PBS,
    LSF,
    GRID_ENGINE,
    BATSIM;

    /** Whether a scheduler wrote it, so that it holds the jobs that ran in some window of time. */
    boolean isAccounting() {
      return this == SACCT || this == PBS || this == LSF || this == GRID_ENGINE;
    }
  }

  /** Which of an SWF row's two processor counts is the job's. */
  public enum Processors {
    /** The requested count or, where that is unknown, the allocated one. */
    REQUESTED,
    LARGER
  }

  public LogOptions {
    header = List.copyOf(header);
    columns = Map.copyOf(columns);
  }

  LogOptions withDates(Timestamps.Order order) {
    return new LogOptions(format, processors, order, zone, header, columns);
  }
}
