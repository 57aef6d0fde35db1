package slotwise.env.log;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import slotwise.env.InputException;
import slotwise.env.io.CsvReader;
import slotwise.env.io.CsvReader.Dialect;
import slotwise.env.io.TableReader;
import slotwise.env.io.Timestamps;
import slotwise.env.log.LogOptions.Format;

/** Reads a job log, plain or gzip: tells its format, and hands it to that format's reader. */
public final class LogReader {
  /** sacct quotes nothing, so a job's name may begin with a quotation mark. */
  private static final List<Dialect> DIALECTS =
      List.of(
          Dialect.COMMAS, Dialect.SEMICOLONS, Dialect.TABS, new Dialect('|', false), Dialect.BARS);

  private final LogOptions options;

  /** Of the rows tried as the header, the one with the most known columns. */
  private List<String> closest = List.of();

  private LogReader(LogOptions options) {
    this.options = options;
  }

  /** Refuses the file, naming the line, unless each row is a job or has a reason not to be. */
  public static JobLog read(Path path, LogOptions options) {
    JobLog log =
        Timestamps.inEitherOrder(
            options.dates(),
            "log.dates",
            order -> new LogReader(options.withDates(order)).read(path));
    log.finish();
    return log;
  }

  private JobLog read(Path path) {
    boolean mayBeSwf = options.format() == Format.AUTO && options.header().isEmpty();
    if (options.format() == Format.SWF || (mayBeSwf && SwfReader.recognises(path))) {
      return SwfReader.read(path, options.processors());
    }
    try (TableReader table =
        CsvReader.findHeader(path, DIALECTS, this::namesJobs).orElseThrow(() -> noHeader(path))) {
      return isSacct(table.header())
          ? new SacctReader(table, options).readAll(Format.SACCT)
          : new MappedCsvReader(table, options).readAll(Format.CSV);
    }
  }

  /** Whether the row names the columns that a job needs, or is a job whose columns are known. */
  private boolean namesJobs(TableReader table) {
    List<String> cells = table.cells();
    List<String> given =
        options.header().isEmpty() ? SacctReader.knownLayout(cells) : options.header();
    List<String> header =
        (given.isEmpty() ? cells : given).stream().map(NamedColumnReader::normalised).toList();
    if (cells.size() <= given.size() / 2 || whatIsMissing(header).isPresent()) {
      closest = knownColumns(header) > knownColumns(closest) ? header : closest;
      return false;
    }
    table.setHeader(header);
    if (!given.isEmpty()) {
      table.putBack();
    }
    return true;
  }

  private InputException noHeader(Path path) {
    String otherwise = "no row has the columns that log.header names. Check that key.";
    return new InputException(path + ": " + whatIsMissing(closest).orElse(otherwise));
  }

  private Optional<String> whatIsMissing(List<String> header) {
    return isSacct(header)
        ? SacctReader.whatIsMissing(header)
        : MappedCsvReader.whatIsMissing(header, options);
  }

  private int knownColumns(List<String> header) {
    return isSacct(header) ? header.size() : MappedCsvReader.mapping(header, options).size();
  }

  private boolean isSacct(List<String> header) {
    boolean mayBeSacct = options.format() == Format.AUTO && options.columns().isEmpty();
    return options.format() == Format.SACCT || (mayBeSacct && SacctReader.recognises(header));
  }
}
