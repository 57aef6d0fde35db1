package slotwise.env.log;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import slotwise.env.InputException;
import slotwise.env.log.LogOptions.Dates;

/** Reads a job log in any of the formats, plain or gzip. */
public final class LogReader {
  private LogReader() {}

  /** Refuses the file, naming the line, unless each row is a job or has a reason not to be. */
  public static JobLog read(Path path, LogOptions options) {
    try {
      return readOnce(path, options);
    } catch (Timestamps.OrderUnknown first) {
      List<JobLog> readings = new ArrayList<>();
      List<String> failures = new ArrayList<>();
      for (Dates order : List.of(Dates.DAY_FIRST, Dates.MONTH_FIRST)) {
        try {
          readings.add(readOnce(path, options.withDates(order)));
        } catch (InputException e) {
          failures.add(e.getMessage());
        }
      }
      if (readings.size() == 1) {
        return readings.get(0);
      }
      boolean failsEitherWay = failures.size() == 2 && failures.get(0).equals(failures.get(1));
      throw new InputException(failsEitherWay ? failures.get(0) : first.explanation());
    }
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
      if (table.timesResembleDayNumbers() && !options.columns().containsKey(Field.SUBMIT)) {
        throw new InputException(
            path
                + ": the times could be seconds or a spreadsheet's day numbers. Save them as dates, or say which they are: --set columns.submit=NAME for seconds, and 'NAME * 86400' for days, also for start and end.");
      }
      return log;
    }
  }
}
