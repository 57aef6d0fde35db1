package slotwise.experiment.steer;

import java.time.Instant;
import java.util.EnumMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import slotwise.env.cluster.Timeline;
import slotwise.env.io.NumberParser;
import slotwise.env.log.JobLog;
import slotwise.env.log.Tres;
import slotwise.env.workload.Jobset;

/**
 * A row of squeue or sacct. Times are seconds since 1970, or {@link Timeline#NEVER}.
 *
 * @param whole the id of its array or heterogeneous job, or else its own
 * @param tasks how many of an array's tasks the row stands for and may run at once, or else 1
 * @param mayStart whether it waits for nothing but room and its turn
 * @param limit in seconds, or {@link Jobset#NO_ESTIMATE}
 */
record SlurmJob(
    long id,
    long whole,
    int tasks,
    boolean mayStart,
    long priority,
    String user,
    String account,
    List<String> partitions,
    String qos,
    int nameHash,
    Tres tres,
    int limit,
    long submit,
    long eligible,
    long start,
    long end) {

  /** The columns, in the order in which they are asked for. */
  enum Field {
    ID("JobID", "JobIDRaw"),
    ARRAY("ArrayJobID", "JobIDRaw"),
    HETEROGENEOUS("HetJobID", "JobIDRaw"),
    TASKS("ArrayTaskID", "JobIDRaw"),
    STATE("State", "State"),
    REASON("Reason", "Reason"),
    PRIORITY("PriorityLong", "Priority"),
    USER("UserName", "User"),
    ACCOUNT("Account", "Account"),
    PARTITION("Partition", "Partition"),
    QOS("QOS", "QOS"),
    NAME("Name", "JobName"),
    TRES("tres-alloc", "AllocTRES"), // squeue gives the request until there is an allocation.
    LIMIT("TimeLimit", "Timelimit"),
    SUBMIT("SubmitTime", "Submit"),
    ELIGIBLE("EligibleTime", "Eligible"),
    START("StartTime", "Start"),
    END("EndTime", "End");

    final String inSqueue;
    final String inSacct;

    Field(String inSqueue, String inSacct) {
      this.inSqueue = inSqueue;
      this.inSacct = inSacct;
    }

    static String joined(Function<Field, String> name) {
      return Stream.of(values()).map(name).collect(Collectors.joining(","));
    }
  }

  /** The reasons for waiting that no place in the queue would help. */
  private static final Pattern IS_BLOCKED =
      Pattern.compile(
          "Assoc|QOS|Limit|Max|Dependency|Held|BeginTime|^Partition|Invalid|^Reservation|Licenses|BadConstraints");

  private static final Pattern HAS_ENDED =
      Pattern.compile(
          "COMPLET|CANCELLED|FAILED|TIMEOUT|NODE_FAIL|PREEMPTED|REQUEUED|OUT_OF_MEMORY|DEADLINE");

  /** A task's number, or a range of them with perhaps a step. */
  private static final Pattern TASK_RANGE = Pattern.compile("(\\d+)(?:-(\\d+)(?::(\\d+))?)?");

  /** Takes the cells of one row. */
  static SlurmJob read(Iterator<String> cells) {
    Map<Field, String> row = new EnumMap<>(Field.class);
    for (Field field : Field.values()) {
      row.put(field, cells.next());
    }
    return of(field -> Objects.requireNonNull(row.get(field)));
  }

  boolean isRunning() {
    return start != Timeline.NEVER && !hasEnded();
  }

  boolean hasEnded() {
    return end != Timeline.NEVER;
  }

  private static SlurmJob of(Function<Field, String> cell) {
    long id = Long.parseLong(cell.apply(Field.ID));
    String state = cell.apply(Field.STATE);
    boolean hasEnded = HAS_ENDED.matcher(state).lookingAt();
    boolean hasStarted = hasEnded || state.equals("RUNNING") || state.equals("CONFIGURING");
    long priority = numberOr(cell.apply(Field.PRIORITY), 0);
    long eligible = numberOr(cell.apply(Field.ELIGIBLE), Timeline.NEVER);
    return new SlurmJob(
        id,
        numberOr(cell.apply(Field.HETEROGENEOUS), numberOr(cell.apply(Field.ARRAY), id)),
        tasksIn(cell.apply(Field.TASKS)),
        state.equals("PENDING")
            && priority > 0
            && eligible <= Instant.now().getEpochSecond()
            && !IS_BLOCKED.matcher(cell.apply(Field.REASON)).find(),
        priority,
        cell.apply(Field.USER),
        cell.apply(Field.ACCOUNT),
        List.of(cell.apply(Field.PARTITION).split(",", -1)),
        cell.apply(Field.QOS),
        JobLog.hashWithoutDigits(cell.apply(Field.NAME)),
        Tres.parse(cell.apply(Field.TRES)).orElseThrow(),
        // D-H:M:S, H:M:S or M:S, or else a word such as UNLIMITED.
        (int)
            NumberParser.colonSeconds(cell.apply(Field.LIMIT).replace('-', ':'))
                .orElse(Jobset.NO_ESTIMATE),
        numberOr(cell.apply(Field.SUBMIT), eligible),
        eligible,
        hasStarted ? numberOr(cell.apply(Field.START), Timeline.NEVER) : Timeline.NEVER,
        hasEnded ? numberOr(cell.apply(Field.END), Timeline.NEVER) : Timeline.NEVER);
  }

  /** Counts a list such as 1,5-9:2%3, where the last number is the most that may run at once. */
  static int tasksIn(String cell) {
    String[] listAndMost = cell.split("%", 2);
    long tasks = 0;
    for (Matcher range = TASK_RANGE.matcher(listAndMost[0]); range.find(); ) {
      long first = Long.parseLong(range.group(1));
      long last = range.group(2) == null ? first : Long.parseLong(range.group(2));
      tasks += 1 + (last - first) / (range.group(3) == null ? 1 : Long.parseLong(range.group(3)));
    }
    return (int)
        Math.max(
            1, Math.min(tasks, listAndMost.length == 1 ? tasks : numberOr(listAndMost[1], tasks)));
  }

  /** Slurm writes a word such as N/A or Unknown for a number that it lacks. */
  private static long numberOr(String cell, long fallback) {
    return !cell.isEmpty() && Character.isDigit(cell.charAt(0)) ? Long.parseLong(cell) : fallback;
  }
}
