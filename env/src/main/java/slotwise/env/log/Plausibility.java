package slotwise.env.log;

import java.util.DoubleSummaryStatistics;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.regex.Pattern;
import slotwise.env.InputException;
import slotwise.env.io.TableReader;
import slotwise.env.io.Timestamps;

/**
 * Refuses a table whose columns contradict each other or seem to be in another unit. Setting the
 * key that a refusal names settles the matter.
 */
final class Plausibility {
  private static final int HOUR = 3_600;
  private static final int MONTH = 30 * 24 * HOUR;
  private static final int MIB_PER_TIB = 1 << 20;

  /** A spreadsheet may have dropped the seconds of each time. */
  private static final int ROUNDING = 61;

  // A spreadsheet counts days, so that 45352.42 is a morning in 2024.
  private static final int FIRST_DAY_NUMBER = 32_874; // 1990
  private static final int LAST_DAY_NUMBER = 54_789; // 2050

  private static final Map<LogField, Pattern> TELLING_WORDS =
      new EnumMap<>(
          Map.of(
              LogField.ESTIMATE, Pattern.compile("(?i)limit|wall|estimat"),
              LogField.MEMORY, Pattern.compile("(?i)mem"),
              LogField.GPU, Pattern.compile("(?i)gpu")));

  private final ColumnMap map;
  private final boolean zoneIsKnown;
  private final DoubleSummaryStatistics submits = new DoubleSummaryStatistics();
  private boolean submitsHaveFractions;
  private boolean timesAreLocal;
  private int withoutTimeOfDay;
  private int startingEarly;
  private int disagreeing;

  Plausibility(ColumnMap map, LogOptions options) {
    this.map = map;
    zoneIsKnown = options.zone().isPresent();
  }

  /** Takes the times of the table's current row. */
  void observe(LoggedJob job, double end, TableReader table, int submitColumn) {
    if (job.submit < 0) {
      return;
    }
    String submit = table.text(submitColumn);
    timesAreLocal = submits.getCount() == 0 ? Timestamps.isLocal(submit) : timesAreLocal;
    submits.accept(job.submit);
    submitsHaveFractions |= job.submit % 1 != 0;
    withoutTimeOfDay += timesAreLocal && !submit.contains(":") ? 1 : 0;
    if (job.start < 0) {
      return;
    }
    startingEarly += job.start < job.submit - ROUNDING ? 1 : 0;
    if (end >= 0 && job.runTime > 0) {
      // Slurm's Elapsed leaves out the time for which a job was suspended.
      double excess = job.runTime - (end - job.start);
      double gap = map.isSacct() ? excess : Math.abs(excess);
      disagreeing += gap > Math.max(ROUNDING, job.runTime / 20) && gap != HOUR ? 1 : 0;
    }
    if (dependsOnZone() && job.runTime < 0 && job.runTime > -HOUR) {
      throw table.error(
          "the job ends before it starts, as happens when clocks go back. Name the zone, as in --set log.timeZone=Europe/Berlin, or export the run time too, which sacct calls Elapsed.");
    }
  }

  void check(JobLog log) {
    Optional<String> problem =
        doubtfulDates().or(this::contradiction).or(() -> wrongUnit(log.jobs()));
    if (problem.isPresent()) {
      throw new InputException(log.path() + ": " + problem.get());
    }
    if (dependsOnZone()) {
      log.note(
          "Run times were taken from dates without a zone, so one that spans a change of the clocks is an hour off. Set log.timeZone to mend that.");
    }
    TELLING_WORDS.forEach(
        (field, word) ->
            log.columns().unused().stream()
                .filter(
                    name ->
                        !map.isSacct()
                            && !map.has(field)
                            && !map.isGiven(field)
                            && word.matcher(name).find())
                .findFirst()
                .ifPresent(
                    name ->
                        log.note(
                            "The column %s was not used. If it holds a job's %s, add --set '%s=%s'."
                                .formatted(name, field.meaning(), field.key(), name))));
  }

  private boolean dependsOnZone() {
    return timesAreLocal && !zoneIsKnown && !map.has(LogField.RUN_TIME);
  }

  private Optional<String> doubtfulDates() {
    if (isOpen(LogField.SUBMIT)
        && submitsHaveFractions
        && submits.getMin() >= FIRST_DAY_NUMBER
        && submits.getMax() <= LAST_DAY_NUMBER) {
      return Optional.of(
          "the times could be seconds or a spreadsheet's day numbers. Save them as dates, or say which they are: --set columns.submit=NAME for seconds, and 'NAME * 86400' for days, also for start and end.");
    }
    if (isOpen(LogField.SUBMIT) && withoutTimeOfDay > submits.getCount() / 2) {
      return Optional.of(
          "the submit times are dates without a time of day. Export them whole, for sacct with SLURM_TIME_FORMAT=standard. To take them as midnight, add %s."
              .formatted(setting(LogField.SUBMIT, "")));
    }
    return Optional.empty();
  }

  private Optional<String> contradiction() {
    long rows = submits.getCount();
    if (isOpen(LogField.START) && startingEarly > rows / 2) {
      return Optional.of(
          "most jobs start (%s) before they are submitted (%s). Map columns.submit to the right column and unit, or keep both by %s."
              .formatted(
                  map.source(LogField.START),
                  map.source(LogField.SUBMIT),
                  setting(LogField.START, "")));
    }
    if (isOpen(LogField.RUN_TIME) && disagreeing > rows / 10) {
      return Optional.of(
          "%s is not %s minus %s on %d of %d rows. To use that difference, add --set columns.runTime=none. To use the column, add %s."
              .formatted(
                  map.source(LogField.RUN_TIME),
                  map.source(LogField.END),
                  map.source(LogField.START),
                  disagreeing,
                  rows,
                  setting(LogField.RUN_TIME, "")));
    }
    return Optional.empty();
  }

  private Optional<String> wrongUnit(List<JobLog.Job> jobs) {

    if (map.isSacct() || jobs.isEmpty()) {
      return Optional.empty();
    }
    boolean submitIsDivided =
        map.formulas().getOrDefault(LogField.SUBMIT, ColumnFormula.NONE).factor() < 1;
    for (LogField field : List.of(LogField.RUN_TIME, LogField.ESTIMATE, LogField.WAIT)) {
      ToLongFunction<JobLog.Job> seconds =
          switch (field) {
            case RUN_TIME -> JobLog.Job::runTime;
            case ESTIMATE -> JobLog.Job::estimate;
            default -> job -> job.start() - job.submit();
          };
      boolean likeMilliseconds =
          submitIsDivided
              ? jobs.stream().anyMatch(job -> seconds.applyAsLong(job) > MONTH)
                  || jobs.stream().allMatch(job -> seconds.applyAsLong(job) % 1000 == 0)
              : field == LogField.RUN_TIME && most(jobs, job -> job.runTime() > MONTH);
      if (isOpen(field) && likeMilliseconds) {
        return unit(field, "milliseconds", " / 1000", "seconds");
      }
    }

    if (isOpen(LogField.ESTIMATE)
        && most(jobs, job -> job.estimate() > 0 && job.runTime() > 3L * job.estimate())) {
      return unit(LogField.ESTIMATE, "minutes or hours", " * 60", "seconds");
    }
    if (isOpen(LogField.MEMORY)
        && most(jobs, job -> job.memory() > MIB_PER_TIB * Math.max(1, job.cpu() + job.gpu()))) {
      return unit(LogField.MEMORY, "bytes or KiB", " / 1048576", "MiB");
    }
    return Optional.empty();
  }

  private Optional<String> unit(LogField field, String likely, String conversion, String usual) {
    return Optional.of(
        "%s seems to be in %s and not in %s. Convert it, as in %s, or keep it as it is by %s."
            .formatted(
                map.source(field), likely, usual, setting(field, conversion), setting(field, "")));
  }

  private String setting(LogField field, String conversion) {
    return "--set '%s=%s%s'".formatted(field.key(), map.source(field), conversion);
  }

  /** Whether the field was found by its name alone. */
  private boolean isOpen(LogField field) {
    return map.has(field) && !map.isGiven(field);
  }

  private static boolean most(List<JobLog.Job> jobs, Predicate<JobLog.Job> holds) {
    return jobs.stream().filter(holds).count() > jobs.size() / 2;
  }
}
