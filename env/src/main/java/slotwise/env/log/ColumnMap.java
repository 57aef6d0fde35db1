package slotwise.env.log;

import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import slotwise.env.io.TableReader;

/**
 * Which columns of a table hold each field: as the options say, or else those with a usual name.
 */
final class ColumnMap {
  /** Columns that tell sacct's output from another table with a JobID. */
  private static final List<String> ONLY_IN_SACCT =
      List.of(
          "jobidraw jobname elapsedraw alloccpus ncpus reqcpus alloctres reqtres nnodes"
              .split(" ", -1));

  /** So that gpus_req and requested_number_of_processors are found as gpus and processors. */
  private static final Pattern QUALIFIERS =
      Pattern.compile(
          "^(?:(?:req|requested|alloc|allocated|num|number_of|n)_)++|_(?:req|requested|alloc|allocated|count)$");

  private static final List<LogField> DEMANDS =
      List.of(LogField.CPU, LogField.MEMORY, LogField.GPU);
  private static final int MOST_NAMES_SHOWN = 30;

  private final List<String> names;
  private final List<String> header;
  private final LogOptions options;
  private final boolean sacct;
  private final Map<LogField, ColumnFormula> found = new EnumMap<>(LogField.class);

  ColumnMap(List<String> names, LogOptions options) {
    this.names = List.copyOf(names);
    this.options = options;
    header = names.stream().map(ColumnMap::normalised).toList();
    sacct =
        options.format() == LogOptions.Format.SACCT
            || (options.format() == LogOptions.Format.AUTO
                && hasAny("jobid", "jobidraw")
                && !Collections.disjoint(header, ONLY_IN_SACCT));
    for (LogField field : LogField.values()) {
      candidates(field)
          .filter(this::hasAll)
          .findFirst()
          .ifPresent(formula -> found.put(field, formula));
    }
  }

  /** Column names match whatever their letter case, and whether _, - or a space joins the words. */
  static String normalised(String name) {
    return name.toLowerCase(Locale.ROOT).replace(' ', '_').replace('-', '_');
  }

  List<String> header() {
    return header;
  }

  boolean isSacct() {
    return sacct;
  }

  /** A table that only borrows some of sacct's names is read alike, but is called a CSV. */
  LogOptions.Format format() {
    boolean namesDiffer =
        Stream.of(LogField.SUBMIT, LogField.RUN_TIME, LogField.ESTIMATE)
            .anyMatch(
                field ->
                    has(field)
                        && !isGiven(field)
                        && !field.sacctColumns().contains(found.get(field)));
    return sacct && !namesDiffer ? LogOptions.Format.SACCT : LogOptions.Format.CSV;
  }

  Map<LogField, ColumnFormula> formulas() {
    return found;
  }

  boolean has(LogField field) {
    return found.containsKey(field);
  }

  /**
   * Whether the column is a weight or a deadline, or sacct's other spelling of a field, such as
   * JobIDRaw.
   */
  boolean couldBeField(String column) {
    return column.equals(LogField.WEIGHT.id())
        || column.equals(LogField.DEADLINE.id())
        || (sacct
            && Stream.of(LogField.values())
                .flatMap(field -> field.sacctColumns().stream())
                .flatMap(formula -> formula.columns().stream())
                .anyMatch(name -> normalised(name).equals(column)));
  }

  /** Whether the user has said where the field is, which also settles its unit. */
  boolean isGiven(LogField field) {
    return options.columns().containsKey(field);
  }

  /** The field's formula in the file's own spelling. */
  String source(LogField field) {
    ColumnFormula formula = found.getOrDefault(field, ColumnFormula.NONE);
    return new ColumnFormula(
            formula.columns().stream().map(this::spelled).toList(), formula.factor())
        .text();
  }

  String spelled(String column) {
    return TableReader.quote(names.get(header.indexOf(normalised(column))));
  }

  /** The columns that are used, with those that a reader takes a field from before any other. */
  ColumnUse use(Map<LogField, List<String>> preferred, List<String> alsoRead) {
    Map<LogField, String> used = new EnumMap<>(LogField.class);
    Set<String> read = new HashSet<>(alsoRead);
    for (LogField field : LogField.values()) {
      List<String> sources = new ArrayList<>();
      for (String column :
          isGiven(field) ? List.<String>of() : preferred.getOrDefault(field, List.of())) {
        if (header.contains(column)) {
          sources.add(spelled(column));
          read.add(column);
        }
      }
      if (has(field)) {
        sources.add(source(field));
        found
            .getOrDefault(field, ColumnFormula.NONE)
            .columns()
            .forEach(column -> read.add(normalised(column)));
      }
      if (!sources.isEmpty()) {
        used.put(field, String.join(" or ", sources));
      }
    }
    return new ColumnUse(
        used,
        header.stream()
            .filter(name -> !name.isEmpty() && !read.contains(name))
            .map(this::spelled)
            .toList());
  }

  /** All that keeps this row from being a log's header. */
  List<String> missing() {
    List<String> missing = new ArrayList<>();
    for (LogField field : LogField.values()) {
      List<String> wanted = options.columns().getOrDefault(field, ColumnFormula.NONE).columns();
      if (has(field)) {
        continue;
      }
      if (!wanted.isEmpty()) {
        missing.add("%s, which %s asks for".formatted(String.join(" and ", wanted), field.key()));
      } else {
        whyNeeded(field).ifPresent(what -> missing.add("%s (%s)".formatted(what, field.key())));
      }
    }
    return missing;
  }

  /** The message for a file in which this row comes closest to being the header. */
  String refusal() {
    String shown =
        names.stream()
            .limit(MOST_NAMES_SHOWN)
            .map(TableReader::quote)
            .collect(Collectors.joining(", "));
    String advice =
        found.isEmpty()
            ? " If that is a job and the file has no header, name its columns by --set log.header=A,B,C. The other formats are SWF, PBS, LSF, Grid Engine and Batsim."
            : sacct ? " docs/log-formats.md has a sacct command that exports them all." : "";
    return "found no column for %s. The file's columns are: %s%s. Say which holds what, as in --set columns.submit=NAME.%s"
        .formatted(
            String.join("; nor for ", missing()),
            shown,
            names.size() > MOST_NAMES_SHOWN ? " and more" : "",
            advice);
  }

  private Optional<String> whyNeeded(LogField field) {
    boolean hasTres = sacct && hasAny("alloctres", "reqtres");
    return Optional.ofNullable(
        switch (field) {
          case ID -> sacct ? "the job's id" : null;
          case SUBMIT -> "the submit time";
          case RUN_TIME ->
              has(LogField.START) && has(LogField.END)
                  ? null
                  : "the run time, or both start and end";
          case CPU -> has(LogField.GPU) || hasTres ? null : "CPUs or GPUs";
          default -> null;
        });
  }

  private Stream<ColumnFormula> candidates(LogField field) {
    ColumnFormula given = options.columns().get(field);
    if (given != null) {
      return Stream.of(given);
    }
    Stream<ColumnFormula> qualified =
        (DEMANDS.contains(field) ? header : List.<String>of())
            .stream()
                .filter(
                    name ->
                        field
                            .usualColumns()
                            .contains(
                                new ColumnFormula(
                                    List.of(QUALIFIERS.matcher(name).replaceAll("")), 1)))
                .map(name -> new ColumnFormula(List.of(name), 1));
    return Stream.concat(
        sacct ? field.sacctColumns().stream() : Stream.of(),
        Stream.concat(field.usualColumns().stream(), qualified));
  }

  private boolean hasAll(ColumnFormula formula) {
    return !formula.columns().isEmpty()
        && formula.columns().stream().allMatch(name -> header.contains(normalised(name)));
  }

  private boolean hasAny(String... columns) {
    return Stream.of(columns).anyMatch(header::contains);
  }
}
