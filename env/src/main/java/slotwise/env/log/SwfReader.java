package slotwise.env.log;

import java.nio.file.Path;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import slotwise.env.io.TableReader;
import slotwise.env.io.WhitespaceReader;

/** Reads the Standard Workload Format of the Parallel Workloads Archive. */
final class SwfReader {
  private static final int FIELDS = 18;
  private static final int LINES_TO_RECOGNISE = 1_000;
  private static final Pattern SIZE =
      Pattern.compile("(?i);\\s*Max(Procs|Nodes)\\s*:\\s*(\\d{1,9})(?![\\d,.]).*");
  private static final Pattern ROW = Pattern.compile("(?:[-+.\\deE]++\\s++){4}[-+.\\deE\\s]++");

  // Fields, numbered from 1 as in the format's definition.
  private static final int ID = 1;
  private static final int SUBMIT = 2;
  private static final int WAIT = 3;
  private static final int RUN_TIME = 4;
  private static final int ALLOCATED = 5;
  private static final int USED_KB = 7;
  private static final int REQUESTED = 8;
  private static final int REQUESTED_TIME = 9;
  private static final int REQUESTED_KB = 10;
  private static final int USER = 12;
  private static final int GROUP = 13;
  private static final int EXECUTABLE = 14;
  private static final int QUEUE = 15;
  private static final int PARTITION = 16;

  private SwfReader() {}

  /** Whether the file is named as SWF, or its first row is numbers with spaces between. */
  static boolean recognises(Path path) {
    if (path.toString().toLowerCase(Locale.ROOT).matches("(?s).*\\.swf(\\.gz)?")) {
      return true;
    }
    try (var table = new WhitespaceReader(path)) {
      while (table.next() && table.line() < LINES_TO_RECOGNISE) {
        if (!isComment(table.text(0))) {
          return ROW.matcher(table.wholeLine()).matches();
        }
      }
      return false;
    }
  }

  static JobLog read(Path path, LogOptions.Processors processors) {
    var log = new JobLog(path, LogOptions.Format.SWF);
    var job = new LoggedJob();
    try (var table = new WhitespaceReader(path)) {
      while (table.next()) {
        job.id = table.text(ID - 1);
        if (isComment(job.id)) {
          readSize(table.wholeLine(), log);
        } else if (table.cells().size() < FIELDS) {
          String tooFew =
              "%d fields, but an SWF row has %d. Start the line with ; if it is a comment."
                  .formatted(table.cells().size(), FIELDS);
          String cut =
              "the file is cut short in the middle of this row. Copy it again, or remove the row.";
          throw log.rows() == 0 ? table.error(tooFew) : table.shortRow(tooFew, cut);
        } else {
          readJob(table, job, processors);
          log.add(job, table::error);
        }
      }
    }
    return log;
  }

  private static void readSize(String comment, JobLog log) {
    Matcher size = SIZE.matcher(comment);
    if (size.matches()
        && Integer.parseInt(size.group(2)) > 0
        && (size.group(1).equalsIgnoreCase("Procs") || log.statedProcessors().isEmpty())) {
      log.stateProcessors(Integer.parseInt(size.group(2)));
    }
  }

  private static void readJob(TableReader table, LoggedJob job, LogOptions.Processors processors) {
    double requested = number(table, REQUESTED);
    double allocated = number(table, ALLOCATED);
    double requestedKb = number(table, REQUESTED_KB);
    job.user = table.text(USER - 1);
    job.account = label(table, GROUP);
    job.name = label(table, EXECUTABLE);
    job.qos = label(table, QUEUE);
    job.qos = job.qos.isEmpty() ? label(table, PARTITION) : job.qos;
    job.submit = number(table, SUBMIT);
    double wait = number(table, WAIT);
    job.start = wait < 0 ? -1 : job.submit + wait;
    job.runTime = number(table, RUN_TIME);
    job.estimate = number(table, REQUESTED_TIME);
    job.cpu =
        requested > 0 && processors == LogOptions.Processors.REQUESTED
            ? requested
            : Math.max(requested, allocated);
    double kilobytesEach = requestedKb > 0 ? requestedKb : number(table, USED_KB);
    job.memory = Math.max(0, job.cpu) * kilobytesEach / 1024;
  }

  private static double number(TableReader table, int field) {
    return table
        .number(field - 1)
        .orElseThrow(() -> table.notA(field - 1, "a number. Use -1 for unknown"));
  }

  private static String label(TableReader table, int field) {
    return table.number(field - 1).orElse(0) < 0 ? "" : table.text(field - 1);
  }

  private static boolean isComment(String firstCell) {
    return firstCell.startsWith(";") || firstCell.startsWith("#");
  }
}
