package slotwise.env.log;

import java.io.IOException;
import java.io.Reader;
import java.nio.file.Path;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import slotwise.env.InputException;
import slotwise.env.io.NumberParser;
import slotwise.env.workload.InputText;

/** Reads the Standard Workload Format of the Parallel Workloads Archive. */
final class SwfReader implements AutoCloseable {
  private static final int FIELDS = 18;
  private static final int MAX_LINE = 1 << 16;
  private static final int LINES_TO_RECOGNISE = 1_000;
  private static final int MAX_PLAIN_DIGITS = 15;
  private static final Pattern SIZE =
      Pattern.compile("(?i);\\s*Max(Procs|Nodes)\\s*:\\s*(\\d{1,9})(?![\\d,.]).*");
  private static final Pattern ROW = Pattern.compile("(?:[-+.\\deE]++\\s++){4}[-+.\\deE\\s]++");

  // Fields, numbered from 1 as in the format's definition.
  private static final int ID = 1;
  private static final int SUBMIT = 2;
  private static final int RUN_TIME = 4;
  private static final int ALLOCATED = 5;
  private static final int USED_KB = 7;
  private static final int REQUESTED = 8;
  private static final int REQUESTED_TIME = 9;
  private static final int REQUESTED_KB = 10;
  private static final int USER = 12;

  private final Path path;
  private final Reader text;
  private final char[] chunk = new char[MAX_LINE];
  private final char[] line = new char[MAX_LINE];
  private int length;
  private final int[] from = new int[FIELDS + 1];
  private final int[] to = new int[FIELDS + 1];
  private int chunkAt;
  private int chunkEnd;

  private long lineNumber;
  private int fields;

  private SwfReader(Path path) {
    this.path = path;
    text = new InputText(path);
  }

  /** Whether the file is named as SWF, or its first row is numbers with spaces between. */
  static boolean recognises(Path path) {
    if (path.toString().toLowerCase(Locale.ROOT).matches("(?s).*\\.swf(\\.gz)?")) {
      return true;
    }
    try (var reader = new SwfReader(path)) {
      while (reader.nextLine() && reader.lineNumber < LINES_TO_RECOGNISE) {
        if (!reader.isComment()) {
          return ROW.matcher(reader.content()).matches();
        }
      }
      return false;
    } catch (IOException e) {
      throw InputException.unreadable(path, e);
    }
  }

  static JobLog read(Path path, LogOptions.Processors processors) {
    try (var reader = new SwfReader(path)) {
      return reader.readAll(processors);
    } catch (IOException e) {
      throw InputException.unreadable(path, e);
    }
  }

  private JobLog readAll(LogOptions.Processors processors) throws IOException {
    var log = new JobLog(path, LogOptions.Format.SWF);
    var job = new LoggedJob();
    Function<String, InputException> errors = this::error;
    while (nextLine()) {
      if (isComment()) {
        readSize(log);
      } else if (fields < FIELDS) {
        InputException tooFew =
            error(
                "%d fields, but an SWF row has %d. Start the line with ; if it is a comment."
                    .formatted(fields, FIELDS));
        InputException cut =
            error(
                "the file is cut short in the middle of this row. Copy it again, or remove the row.");
        throw log.rows() == 0 || nextLine() ? tooFew : cut;
      } else {
        readJob(job, processors);
        log.add(job, errors);
      }
    }
    return log;
  }

  private void readSize(JobLog log) {
    Matcher size = SIZE.matcher(content());
    if (size.matches()
        && Integer.parseInt(size.group(2)) > 0
        && (size.group(1).equalsIgnoreCase("Procs") || log.statedProcessors().isEmpty())) {
      log.stateProcessors(Integer.parseInt(size.group(2)));
    }
  }

  private void readJob(LoggedJob job, LogOptions.Processors processors) {
    double requested = number(REQUESTED);
    double allocated = number(ALLOCATED);
    double requestedKb = number(REQUESTED_KB);
    job.id = field(ID);
    job.user = field(USER);
    job.submit = number(SUBMIT);
    job.runTime = number(RUN_TIME);
    job.estimate = number(REQUESTED_TIME);
    job.cpu =
        requested > 0 && processors == LogOptions.Processors.REQUESTED
            ? requested
            : Math.max(requested, allocated);
    job.memory = Math.max(0, job.cpu) * (requestedKb > 0 ? requestedKb : number(USED_KB)) / 1024;
  }

  private double number(int field) {
    boolean negative = line[from[field]] == '-';
    int first = from[field] + (negative ? 1 : 0);
    long whole = 0;
    int at = first;
    for (; at < to[field] && line[at] >= '0' && line[at] <= '9'; at++) {
      whole = 10 * whole + (line[at] - '0');
    }
    if (at == to[field] && at > first && at - first <= MAX_PLAIN_DIGITS) {
      return negative ? -whole : whole;
    }
    return NumberParser.decimal(field(field))
        .orElseThrow(
            () ->
                error(
                    "field %d is %s, but must be a number. Use -1 for unknown."
                        .formatted(field, NumberParser.quoted(field(field)))));
  }

  private String field(int field) {
    return new String(line, from[field], to[field] - from[field]);
  }

  private String content() {
    return new String(line, from[1], length - from[1]).strip();
  }

  private boolean isComment() {
    return line[from[1]] == ';' || line[from[1]] == '#';
  }

  /** Moves to the next line that is not blank, and finds its first fields. */
  private boolean nextLine() throws IOException {
    fields = 0;
    while (fields == 0 && readLine()) {
      for (int at = 0; at < length && fields < FIELDS; at++) {
        if (!isBlank(line[at])) {
          from[++fields] = at;
          while (at < length && !isBlank(line[at])) {
            at++;
          }
          to[fields] = at;
        }
      }
    }
    return fields > 0;
  }

  private static boolean isBlank(char c) {
    return c <= ' ';
  }

  /** As a buffered reader's, but a file without line ends cannot fill the memory. */
  private boolean readLine() throws IOException {
    length = 0;
    lineNumber++;
    while (length < MAX_LINE) {
      if (chunkAt >= chunkEnd) {
        chunkAt = 0;
        chunkEnd = text.read(chunk);
        if (chunkEnd < 0) {
          return length > 0;
        }
      }
      char c = chunk[chunkAt++];
      if (c == '\n') {
        return true;
      }
      line[length++] = c;
    }
    throw error(
        "longer than "
            + MAX_LINE
            + " characters, so this is no job log. Name an SWF, sacct or CSV file.");
  }

  private InputException error(String problem) {
    return new InputException(path + ", line " + lineNumber + ": " + problem);
  }

  @Override
  public void close() throws IOException {
    text.close();
  }
}
