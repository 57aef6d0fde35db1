package slotwise.env.log;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import slotwise.env.io.NumberParser;
import slotwise.env.io.TableReader;

/** Reads any job CSV, through a mapping from its columns to {@link LogField}s. */
final class MappedCsvReader extends NamedColumnReader {
  private final Map<LogField, ColumnFormula> mapping;
  private final int account = column("account", "project");
  private final Map<LogField, int[]> columns = new EnumMap<>(LogField.class);

  MappedCsvReader(TableReader table, LogOptions options) {
    super(table, options);
    mapping = mapping(table.header(), options);
    mapping.forEach(
        (field, formula) ->
            columns.put(field, formula.columns().stream().mapToInt(this::column).toArray()));
  }

  /** The fields that the header has: as the options map them, or else under a usual name. */
  static Map<LogField, ColumnFormula> mapping(List<String> header, LogOptions options) {
    Map<LogField, ColumnFormula> found = new EnumMap<>(LogField.class);
    for (LogField field : LogField.values()) {
      ColumnFormula given = options.columns().get(field);
      for (ColumnFormula formula : given == null ? field.usualColumns() : List.of(given)) {
        List<String> needed =
            formula.columns().stream().map(NamedColumnReader::normalised).toList();
        if (!needed.isEmpty() && header.containsAll(needed)) {
          found.putIfAbsent(field, formula);
        }
      }
    }
    return found;
  }

  static Optional<String> whatIsMissing(List<String> header, LogOptions options) {
    Set<LogField> found = mapping(header, options).keySet();
    for (LogField field : LogField.values()) {
      ColumnFormula given = options.columns().getOrDefault(field, ColumnFormula.NONE);
      if (!given.equals(ColumnFormula.NONE) && !found.contains(field)) {
        return Optional.of(
            "found no column named %s, which %s asks for. Set that key to one of the file's columns."
                .formatted(String.join(" and ", given.columns()), field.key()));
      }
    }
    if (found.isEmpty()) {
      return Optional.of(
          "not SWF, and no row names the columns of a job log. Write sacct output with --parsable2. Map a CSV's columns, as in --set columns.submit=NAME, or name those of a file without a header by --set log.header=A,B,C.");
    }
    if (!found.contains(LogField.SUBMIT)) {
      return missing("the submit time", LogField.SUBMIT);
    }
    if (!found.contains(LogField.RUN_TIME)
        && !found.containsAll(List.of(LogField.START, LogField.END))) {
      return missing("the run time, nor for both start and end", LogField.RUN_TIME);
    }
    return found.contains(LogField.CPU) || found.contains(LogField.GPU)
        ? Optional.empty()
        : missing("CPUs or GPUs", LogField.CPU);
  }

  private static Optional<String> missing(String what, LogField field) {
    return Optional.of(
        "found no column for %s. Name it, as in --set %s=NAME.".formatted(what, field.key()));
  }

  @Override
  Optional<SkipReason> readRow(LoggedJob job) {
    double start = value(LogField.START);
    double end = value(LogField.END);
    double runTime = value(LogField.RUN_TIME);
    if (runTime <= 0 && start < 0 && mapping.containsKey(LogField.START)) {
      return Optional.of(SkipReason.NEVER_STARTED);
    }
    if (end < 0 && mapping.containsKey(LogField.END)) {
      return Optional.of(SkipReason.NOT_ENDED);
    }
    job.runTime = mapping.containsKey(LogField.RUN_TIME) ? runTime : end - start;
    job.id = text(LogField.ID);
    job.user = text(LogField.USER);
    job.submit = value(LogField.SUBMIT);
    job.start = start;
    job.account = table.text(account);
    job.estimate = value(LogField.ESTIMATE);
    job.cpu = value(LogField.CPU);
    job.memory = value(LogField.MEMORY);
    job.gpu = value(LogField.GPU);
    return Optional.empty();
  }

  private String text(LogField field) {
    int[] at = columns.get(field);
    return at == null ? "" : table.text(at[0]);
  }

  private double value(LogField field) {
    ColumnFormula formula = mapping.get(field);
    int[] at = columns.get(field);
    if (formula == null || at == null) {
      return UNKNOWN;
    }
    double product = formula.factor();
    for (int column : at) {
      double cell =
          switch (field) {
            case SUBMIT, START, END -> timestamp(column);
            case RUN_TIME, ESTIMATE ->
                numberOr(column, "seconds or [D-]HH:MM:SS", NumberParser::clock);
            case MEMORY -> numberOr(column, "MiB or a size such as 16G", NumberParser::mebibytes);
            default -> number(column);
          };
      if (cell < 0) {
        return UNKNOWN;
      }
      product *= cell;
    }
    return product;
  }
}
