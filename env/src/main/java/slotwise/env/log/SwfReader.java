package slotwise.env.log;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import slotwise.env.io.WhitespaceReader;

/** Reads the Standard Workload Format of the Parallel Workloads Archive. */
final class SwfReader {
  private static final int FIELDS = 18;
  private static final Pattern PREEMPTION = Pattern.compile("(?i);\\s*Preemption\\s*:\\s*(\\w+).*");
  private static final Pattern SIZE =
      Pattern.compile("(?i);\\s*Max(Procs|Nodes)\\s*:\\s*(\\d{1,9})(?![\\d,.]).*");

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
  private static final int STATUS = 11;
  private static final int USER = 12;
  private static final int GROUP = 13;
  private static final int EXECUTABLE = 14;
  private static final int QUEUE = 15;
  private static final int PARTITION = 16;

  private static final int[] NUMBERS = {
    SUBMIT, WAIT, RUN_TIME, ALLOCATED, USED_KB, REQUESTED, REQUESTED_TIME, REQUESTED_KB, STATUS
  };

  // The statuses of the parts of a paused job.
  private static final int TO_BE_CONTINUED = 2;
  private static final int LAST_PART_FAILED = 4;

  private static final ColumnUse COLUMNS =
      ColumnUse.of(
          "ID=field 1; SUBMIT=field 2; WAIT=field 3; RUN_TIME=field 4; CPU=field 8 or 5; ESTIMATE=field 9; MEMORY=field 10 or 7; USER=field 12; ACCOUNT=field 13; NAME=field 14; QOS=field 15 or 16",
          "field 6, field 17, field 18");

  private final WhitespaceReader table;
  private final JobLog log;
  private final LogOptions.Processors processors;

  /** For the id of each job whose next part is yet to come, its index in the log. */
  private final Map<String, Integer> paused = new HashMap<>();

  /** The current row by field, with NaN for what is no number. */
  private final double[] numbers = new double[FIELDS + 1];

  private String preemption = "";
  private String lastWholeJob = "";

  SwfReader(Path path, LogOptions.Processors processors) {
    this.processors = processors;
    table = new WhitespaceReader(path);
    log = new JobLog(path, LogOptions.Format.SWF);
    log.describe(COLUMNS);
  }

  JobLog readAll() {
    var job = new LoggedJob();
    try (table) {
      while (table.next()) {
        job.id = table.text(ID - 1);
        if (isComment(job.id)) {
          readComment(table.wholeLine().strip());
        } else if (table.cells().size() < FIELDS) {
          String tooFew =
              "%d fields, but an SWF row has %d. Start the line with ; if it is a comment."
                  .formatted(table.cells().size(), FIELDS);
          String cut =
              "the file is cut short in the middle of this row. Copy it again, or remove the row.";
          throw log.rows() == 0 ? table.error(tooFew) : table.shortRow(tooFew, cut);
        } else {
          readJob(job);
          add(job);
        }
      }
    }
    return log;
  }

  /**
   * A paused job has a row for each part, and with "Preemption: Double" also one for the whole.
   * Some logs hold exit codes as the status, so a status alone does not make a row a part.
   */
  private void add(LoggedJob job) {
    double status = numbers[STATUS];
    boolean mayBePart =
        status >= TO_BE_CONTINUED
            && status <= LAST_PART_FAILED
            && !preemption.equalsIgnoreCase("no");
    if (!mayBePart) {
      lastWholeJob = job.id;
      log.add(job, table::error);
    } else if (preemption.equalsIgnoreCase("double") || job.id.equals(lastWholeJob)) {
      log.skip(SkipReason.PARTIAL_RUN);
    } else {
      Integer earlier = paused.remove(job.id);
      int index = earlier == null ? log.size() : earlier;
      if (earlier == null) {
        log.add(job, table::error);
      } else {
        log.lengthen(index, job.runTime);
        log.skip(SkipReason.PARTIAL_RUN);
      }
      if (status == TO_BE_CONTINUED && index < log.size()) {
        paused.put(job.id, index);
      }
    }
  }

  private void readComment(String comment) {
    Matcher stated = PREEMPTION.matcher(comment);
    preemption = stated.matches() ? stated.group(1) : preemption;
    Matcher size = SIZE.matcher(comment);
    if (size.matches()
        && Integer.parseInt(size.group(2)) > 0
        && (size.group(1).equalsIgnoreCase("Procs") || log.statedProcessors().isEmpty())) {
      log.stateProcessors(Integer.parseInt(size.group(2)));
    }
  }

  private void readJob(LoggedJob job) {
    for (int field : NUMBERS) {
      numbers[field] = table.number(field - 1).orElse(Double.NaN);
    }
    double requested = number(REQUESTED);
    double allocated = number(ALLOCATED);
    double requestedKb = number(REQUESTED_KB);
    job.user = table.recurringText(USER - 1);
    job.account = label(GROUP);
    job.name = label(EXECUTABLE);
    job.qos = label(QUEUE);
    job.qos = job.qos.isEmpty() ? label(PARTITION) : job.qos;
    job.submit = number(SUBMIT);
    job.start = numbers[WAIT] >= 0 ? job.submit + numbers[WAIT] : -1;
    job.runTime = number(RUN_TIME);
    job.estimate = number(REQUESTED_TIME);
    job.cpu =
        requested > 0 && processors == LogOptions.Processors.REQUESTED
            ? requested
            : Math.max(requested, allocated);
    double kilobytesEach = requestedKb > 0 ? requestedKb : number(USED_KB);
    job.memory = Math.max(0, job.cpu) * kilobytesEach / 1024;
  }

  private double number(int field) {
    if (Double.isNaN(numbers[field])) {
      throw table.notA(field - 1, "a number. Use -1 for unknown");
    }
    return numbers[field];
  }

  private String label(int field) {
    return table.firstCharacter(field - 1) == '-' ? "" : table.recurringText(field - 1);
  }

  static boolean isComment(String firstCell) {
    return firstCell.startsWith(";") || firstCell.startsWith("#");
  }
}
