package slotwise.env.log;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Reads any job CSV, through a mapping from its columns to {@link Field}s. */
final class MappedCsvReader {
  private final LogTable table;
  private final Map<Field, Formula> mapping;
  private final Map<Field, int[]> columns = new EnumMap<>(Field.class);

  private MappedCsvReader(LogTable table, LogOptions options) {
    this.table = table;
    mapping = mapping(table.header(), options);
    mapping.forEach(
        (field, formula) ->
            columns.put(field, formula.columns().stream().mapToInt(table::column).toArray()));
  }

  /** The fields that the header has: as the options map them, or else under a usual name. */
  static Map<Field, Formula> mapping(List<String> header, LogOptions options) {
    Map<Field, Formula> found = new EnumMap<>(Field.class);
    for (Field field : Field.values()) {
      Formula given = options.columns().get(field);
      (given == null ? field.usualColumns() : List.of(given))
          .stream()
              .filter(formula -> !formula.equals(Formula.NONE))
              .filter(
                  formula ->
                      formula.columns().stream()
                          .map(LogTable::normalised)
                          .allMatch(header::contains))
              .findFirst()
              .ifPresent(formula -> found.put(field, formula));
    }
    return found;
  }

  static Optional<String> whatIsMissing(List<String> header, LogOptions options) {
    Set<Field> found = mapping(header, options).keySet();
    for (Field field : Field.values()) {
      Formula given = options.columns().getOrDefault(field, Formula.NONE);
      if (!given.equals(Formula.NONE) && !found.contains(field)) {
        return Optional.of(
            "found no column named %s, which %s asks for. Set that key to one of the file's columns."
                .formatted(String.join(" and ", given.columns()), field.key()));
      }
    }
    if (found.isEmpty()) {
      return Optional.of(
          "not SWF, and no row names the columns of a job log. Write sacct output with --parsable2. Map a CSV's columns, as in --set columns.submit=NAME, or name those of a file without a header by --set log.header=A,B,C.");
    }
    if (!found.contains(Field.SUBMIT)) {
      return missing("the submit time", Field.SUBMIT.key());
    }
    if (!found.contains(Field.RUN_TIME) && !found.containsAll(List.of(Field.START, Field.END))) {
      return missing("the run time, nor for both start and end", Field.RUN_TIME.key());
    }
    return found.contains(Field.CPU) || found.contains(Field.GPU)
        ? Optional.empty()
        : missing("CPUs or GPUs", Field.CPU.key());
  }

  private static Optional<String> missing(String what, String key) {
    return Optional.of(
        "found no column for %s. Name it, as in --set %s=NAME.".formatted(what, key));
  }

  static JobLog read(LogTable table, LogOptions options) {
    var reader = new MappedCsvReader(table, options);
    var log = new JobLog(table.path(), LogOptions.Format.CSV);
    var job = new LoggedJob();
    while (table.next()) {
      table.refuseSurplus();
      if (table.repeatsHeader()) {
        log.skip(Skip.DUPLICATE);
      } else {
        reader.readRow(job, log);
      }
    }
    return log;
  }

  private void readRow(LoggedJob job, JobLog log) {
    double start = value(Field.START);
    double end = value(Field.END);
    job.runTime = value(Field.RUN_TIME);
    if (job.runTime <= 0 && start < 0 && mapping.containsKey(Field.START)) {
      log.skip(Skip.NEVER_STARTED);
    } else if (end < 0 && mapping.containsKey(Field.END)) {
      log.skip(Skip.NOT_ENDED);
    } else {
      job.runTime = mapping.containsKey(Field.RUN_TIME) ? job.runTime : end - start;
      job.id = text(Field.ID);
      job.user = text(Field.USER);
      job.submit = value(Field.SUBMIT);
      job.estimate = value(Field.ESTIMATE);
      job.cpu = value(Field.CPU);
      job.memory = value(Field.MEMORY);
      job.gpu = value(Field.GPU);
      log.add(job, table::error);
    }
  }

  private String text(Field field) {
    int[] at = columns.get(field);
    return at == null ? "" : table.text(at[0]);
  }

  private double value(Field field) {
    Formula formula = mapping.get(field);
    int[] at = columns.get(field);
    if (formula == null || at == null) {
      return LogTable.UNKNOWN;
    }
    double product = formula.factor();
    for (int column : at) {
      double cell =
          switch (field) {
            case SUBMIT, START, END -> table.timestamp(column);
            case RUN_TIME, ESTIMATE -> table.duration(column);
            case MEMORY -> table.mebibytes(column);
            default -> table.number(column);
          };
      if (cell < 0) {
        return LogTable.UNKNOWN;
      }
      product *= cell;
    }
    return product;
  }
}
