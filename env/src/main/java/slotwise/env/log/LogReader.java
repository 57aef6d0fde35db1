package slotwise.env.log;

import java.nio.file.Path;
import slotwise.env.InputException;
import slotwise.env.io.Timestamps;

/** Reads a job log in any of the formats, plain or gzip. */
public final class LogReader {
  private LogReader() {}

  /** Refuses the file, naming the line, unless each row is a job or has a reason not to be. */
  public static JobLog read(Path path, LogOptions options) {
    return Timestamps.inEitherOrder(
        options.dates(), "log.dates", order -> readOnce(path, options.withDates(order)));
  }

  private static JobLog readOnce(Path path, LogOptions options) {
    LogOptions.Format format = options.format();
    boolean isSwf =
        format == LogOptions.Format.SWF
            || (format == LogOptions.Format.AUTO
                && options.header().isEmpty()
                && SwfReader.recognises(path));
    JobLog log = isSwf ? SwfReader.read(path, options.processors()) : readTable(path, options);
    log.finish();
    return log;
  }

  private static JobLog readTable(Path path, LogOptions options) {
    try (LogTable table = LogTable.open(path, options)) {
      JobLog log = table.isSacct() ? SacctReader.read(table) : MappedCsvReader.read(table, options);
      if (table.timesResembleDayNumbers() && !options.columns().containsKey(LogField.SUBMIT)) {
        throw new InputException(
            path
                + ": the times could be seconds or a spreadsheet's day numbers. Save them as dates, or say which they are: --set columns.submit=NAME for seconds, and 'NAME * 86400' for days, also for start and end.");
      }
      return log;
    }
  }
}
