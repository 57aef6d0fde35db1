package slotwise.env.log;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import slotwise.env.InputException;
import slotwise.env.io.InputText;
import slotwise.env.io.Timestamps;
import slotwise.env.log.LogOptions.Format;

/** Reads a job log, plain or gzip: tells its format, and hands it to that format's reader. */
public final class LogReader {
  /** How the first line that is no comment begins. */
  private static final Map<Format, Pattern> FIRST_LINES =
      new EnumMap<>(
          Map.of(
              Format.SWF, Pattern.compile("(?:[-+.\\deE]++\\s++){4}[-+.\\deE\\s]++$"),
              Format.PBS, Pattern.compile("\\d\\d/\\d\\d/\\d{4} \\d\\d:\\d\\d:\\d\\d;[A-Za-z];"),
              Format.LSF, Pattern.compile("\"[A-Z_\\d]+\" \"\\d[^\"]*\" \\d"),
              Format.GRID_ENGINE,
                  Pattern.compile(
                      "(?:[^:]*+:){5}\\d++:[^:]*+:-?\\d++(?::\\d++){3}(?::[^:]*+){30}")));

  private static final Pattern BATSIM_MEMBER =
      Pattern.compile("\"(?:nb_res|subtime|profiles)\"\\s*:");

  private static final Pattern JOBSET_COLUMN =
      Pattern.compile("(?im)(?:^|[,;\\t|]) ?\"?jobset\"? ?(?:[,;\\t|]|$)");

  private LogReader() {}

  /** Whether the file is a table of jobsets, which has a log's columns too but counts in ticks. */
  public static boolean holdsJobsets(Path path) {
    return InputText.head(path, StandardCharsets.ISO_8859_1)
        .lines()
        .anyMatch(
            line ->
                line.toLowerCase(Locale.ROOT).contains("arrival")
                    && JOBSET_COLUMN.matcher(line).find());
  }

  /** Refuses the file, naming the line, unless each row is a job or has a reason not to be. */
  public static JobLog read(Path path, LogOptions options) {
    String head = InputText.head(path, StandardCharsets.ISO_8859_1).stripLeading();
    if (head.isEmpty()) {
      throw new InputException(path + ": no jobs in this file, which is empty.");
    }
    if (head.startsWith("PAR1")) {
      throw new InputException(
          path
              + ": this is a Parquet file. Convert it to CSV first, for example by: duckdb -c \"COPY (FROM 'jobs.parquet') TO 'jobs.csv'\"");
    }
    boolean saysNothing = options.format() == Format.AUTO && options.header().isEmpty();
    Format format = saysNothing ? recognise(path, head) : options.format();
    if (saysNothing && holdsJobsets(path)) {
      throw new InputException(
          path
              + ": the column jobset makes this a file of separate jobsets, for a config such as deeprm. To replay all its rows as one log, add --set log.format=csv.");
    }
    boolean isTable = format == Format.AUTO || format == Format.SACCT || format == Format.CSV;
    if (!isTable && !(options.columns().isEmpty() && options.header().isEmpty())) {
      throw new InputException(
          path
              + ": this format has fixed fields, so log.header and the columns keys cannot apply. Remove them.");
    }
    JobLog log =
        switch (format) {
          case SWF -> new SwfReader(path, options.processors()).readAll();
          case PBS -> new PbsReader(path).readAll();
          case LSF -> new LsfReader(path).readAll();
          case GRID_ENGINE -> new GridEngineReader(path).readAll();
          case BATSIM -> new BatsimReader(path).readAll();
          case AUTO, SACCT, CSV ->
              head.startsWith("{") && format != Format.CSV
                  ? SacctJson.open(path, options).readAll()
                  : Timestamps.inEitherOrder(
                      options.dates(),
                      "log.dates",
                      order -> new HeaderSearch(options.withDates(order)).open(path).readAll());
        };
    log.finish();
    return log;
  }

  /** AUTO stands for a table, whose header will tell. */
  private static Format recognise(Path path, String head) {
    if (path.toString().toLowerCase(Locale.ROOT).matches("(?s).*\\.swf(\\.gz)?")) {
      return Format.SWF;
    }
    if (head.startsWith("{")) {
      return BATSIM_MEMBER.matcher(head).find() ? Format.BATSIM : Format.SACCT;
    }
    String first =
        head.lines()
            .map(String::strip)
            .filter(line -> !line.isEmpty() && !SwfReader.isComment(line))
            .findFirst()
            .orElse("");
    return FIRST_LINES.entrySet().stream()
        .filter(format -> format.getValue().matcher(first).lookingAt())
        .map(Map.Entry::getKey)
        .findFirst()
        .orElse(Format.AUTO);
  }
}
