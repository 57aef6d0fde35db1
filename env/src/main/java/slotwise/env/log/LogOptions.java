package slotwise.env.log;

import java.util.List;
import java.util.Map;
import slotwise.env.io.Timestamps;

/**
 * How to read a log.
 *
 * @param header the names of the columns of a file that has no header row, or none
 * @param columns where a CSV holds a field, if not under one of its usual names
 */
public record LogOptions(
    Format format,
    Processors processors,
    Timestamps.Order dates,
    List<String> header,
    Map<LogField, ColumnFormula> columns) {
  public static final LogOptions AUTO =
      new LogOptions(Format.AUTO, Processors.REQUESTED, Timestamps.Order.AUTO, List.of(), Map.of());

  /** The kind of file. */
  public enum Format {
    AUTO,
    SWF,
    SACCT,
    CSV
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
    return new LogOptions(format, processors, order, header, columns);
  }
}
