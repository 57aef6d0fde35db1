package slotwise.env.log;

import java.text.Normalizer;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import slotwise.env.io.NumberParser;
import slotwise.env.io.TableReader;
import slotwise.env.io.Timestamps;
import slotwise.env.workload.ValueColumns;

/** Reads any table of jobs, through a {@link ColumnMap}. */
class ColumnReader extends RowReader {
  private static final Pattern TOTAL_LABEL =
      Pattern.compile("(?i)(?:(?:grand |sub)?totals?|sum|average):?");

  final ColumnMap map;
  private final LogOptions options;
  private final Plausibility plausibility;
  private final Map<LogField, int[]> columns = new EnumMap<>(LogField.class);
  private @Nullable ValueColumns further;
  private double submitSum;
  private double runTimeSum;
  private double cpuSum;

  ColumnReader(TableReader table, ColumnMap map, LogOptions options) {
    super(table, map.format());
    this.map = map;
    this.options = options;
    plausibility = new Plausibility(map, options);
    map.formulas()
        .forEach(
            (field, formula) ->
                columns.put(field, formula.columns().stream().mapToInt(this::column).toArray()));
  }

  @Override
  JobLog readAll() {
    super.readAll();
    further().finish();
    plausibility.check(log);
    return log;
  }

  @Override
  ColumnUse columns() {
    return map.use(Map.of(), List.of());
  }

  @Override
  Optional<SkipReason> readRow(LoggedJob job) {
    Optional<SkipReason> skip = whyNotARecord();
    return skip.isPresent() ? skip : readJob(job);
  }

  /** Says why the current row is no job's record, or refuses it if it has too few or many cells. */
  Optional<SkipReason> whyNotARecord() {
    String first = table.text(0);
    int width = table.header().size();
    if (first.isEmpty() || !Character.isDigit(first.charAt(0))) {
      if (first.startsWith("# ") || (first.startsWith("#") && table.cells().size() < width)) {
        return Optional.of(SkipReason.COMMENT);
      }
      if (isTotal()) {
        return Optional.of(SkipReason.TOTAL);
      }
    }
    if (table.cells().size() < width) {
      requireCells(width, "the header has " + width + " columns");
    }
    table.refuseExtraCells();
    return repeatsHeader() ? Optional.of(SkipReason.DUPLICATE) : Optional.empty();
  }

  final Optional<SkipReason> readJob(LoggedJob job) {
    job.submit = value(LogField.SUBMIT);
    job.eligible = notBefore(job.submit, value(LogField.ELIGIBLE));
    job.start = notBefore(job.submit, value(LogField.START));
    double end = notBefore(job.start, value(LogField.END));
    double runTime = value(LogField.RUN_TIME);
    if (job.start < 0 && map.has(LogField.START) && (runTime <= 0 || map.isSacct())) {
      return Optional.of(SkipReason.NEVER_STARTED);
    }
    if (end < 0 && map.has(LogField.END)) {
      return Optional.of(SkipReason.NOT_ENDED);
    }
    job.runTime = map.has(LogField.RUN_TIME) ? runTime : end - job.start;
    plausibility.observe(job, end, table, firstColumn(LogField.SUBMIT));
    if (job.start < 0) {
      double wait = value(LogField.WAIT);
      job.start = wait >= 0 ? job.submit + wait : end >= 0 ? end - job.runTime : UNKNOWN;
    }
    job.id = text(LogField.ID);
    job.user = Normalizer.normalize(text(LogField.USER), Normalizer.Form.NFKC);
    job.account = Normalizer.normalize(text(LogField.ACCOUNT), Normalizer.Form.NFKC);
    job.partition = text(LogField.PARTITION);
    job.qos = text(LogField.QOS);
    job.name = text(LogField.NAME);
    job.nodeList = text(LogField.NODE_LIST);
    job.estimate = value(LogField.ESTIMATE);
    readDemand(job);
    job.values = further().read((long) job.submit);
    submitSum += Math.max(0, job.submit);
    runTimeSum += Math.max(0, job.runTime);
    cpuSum += Math.max(0, job.cpu);
    return Optional.empty();
  }

  /** Only a subclass that is fully made can say which columns it reads itself. */
  private ValueColumns further() {
    if (further == null) {
      Map<String, Integer> byName = new LinkedHashMap<>();
      for (LogField field : List.of(LogField.WEIGHT, LogField.DEADLINE)) {
        if (map.has(field)) {
          byName.put(field.id(), firstColumn(field));
        }
      }
      List<String> unused = columns().unused();
      ValueColumns.except(table, Set.of())
          .forEach(
              (name, column) -> {
                if (!map.couldBeField(name)
                    && unused.contains(map.spelled(table.header().get(column)))) {
                  byName.put(name, column);
                }
              });
      double factor = map.formulas().getOrDefault(LogField.SUBMIT, ColumnFormula.NONE).factor();
      further =
          new ValueColumns(
              table,
              byName,
              column -> {
                double time = cell(LogField.SUBMIT, column);
                return time < 0 ? Double.NaN : time * factor;
              });
    }
    return further;
  }

  void readDemand(LoggedJob job) {
    job.cpu = value(LogField.CPU);
    job.memory = value(LogField.MEMORY);
    job.gpu = value(LogField.GPU);
    job.nodes = value(LogField.NODES);
  }

  /** One of the cells that a field is computed from. */
  double cell(LogField field, int column) {
    return switch (field) {
      case SUBMIT, ELIGIBLE, START, END -> numberOr(column, expectedTime(), this::date);
      case WAIT, RUN_TIME, ESTIMATE ->
          numberOr(column, "seconds or [D-]HH:MM:SS", NumberParser::clock);
      case MEMORY -> numberOr(column, "MiB or a size such as 16G", NumberParser::mebibytes);
      default -> number(column);
    };
  }

  String expectedTime() {
    return "seconds or a date such as 2024-01-31T09:30:00";
  }

  /** The index of the column, or -1 if the file lacks it. */
  final int column(String name) {
    return table.header().contains(ColumnMap.normalised(name))
        ? table.column(name.replace(' ', '_').replace('-', '_'))
        : -1;
  }

  final int firstColumn(LogField field) {
    int[] at = columns.get(field);
    return at == null ? -1 : at[0];
  }

  final String text(LogField field) {
    return table.text(firstColumn(field));
  }

  final double value(LogField field) {
    ColumnFormula formula = map.formulas().get(field);
    int[] at = columns.get(field);
    if (formula == null || at == null) {
      return UNKNOWN;
    }
    double product = formula.factor();
    for (int column : at) {
      double cell = cell(field, column);
      if (cell < 0) {
        return UNKNOWN;
      }
      product *= cell;
    }
    return product;
  }

  private OptionalDouble date(String cell) {
    OptionalDouble time =
        Timestamps.parse(cell, options.dates(), /* keepsFraction= */ false, table);
    if (time.isEmpty() || options.zone().isEmpty() || !Timestamps.isLocal(cell)) {
      return time;
    }
    LocalDateTime onTheClock =
        LocalDateTime.ofEpochSecond((long) time.getAsDouble(), 0, ZoneOffset.UTC);
    return OptionalDouble.of((double) onTheClock.atZone(options.zone().get()).toEpochSecond());
  }

  /** When clocks go back, an hour comes twice. A time that seems too early is in the second. */
  private double notBefore(double earlier, double time) {
    if (time < 0 || time >= earlier || options.zone().isEmpty()) {
      return time;
    }
    return (double)
        Instant.ofEpochSecond((long) Math.min(time, Integer.MAX_VALUE * 2.0))
            .atZone(options.zone().get())
            .withLaterOffsetAtOverlap()
            .toEpochSecond();
  }

  /** A spreadsheet's totals have a label beside empty cells, or else are known by their sums. */
  private boolean isTotal() {
    List<String> cells = table.cells();
    String label = cells.stream().filter(cell -> !cell.isEmpty()).findFirst().orElse("");
    boolean addsUp = holds(LogField.RUN_TIME, runTimeSum);
    return TOTAL_LABEL.matcher(label).matches()
        ? addsUp || cells.contains("") || cells.size() < table.header().size()
        : addsUp
            && log.size() > 2
            && holds(LogField.CPU, cpuSum)
            && holds(LogField.SUBMIT, submitSum);
  }

  private boolean holds(LogField field, double sum) {
    return Math.abs(NumberParser.parse(text(field)).orElse(UNKNOWN) - sum) < 0.5;
  }

  /** Files that were joined have the header again. */
  private boolean repeatsHeader() {
    List<String> header = table.header();
    int column = 0;
    while (column < header.size()
        && ColumnMap.normalised(table.text(column)).equals(header.get(column))) {
      column++;
    }
    return column == table.cells().size();
  }
}
