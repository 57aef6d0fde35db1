package slotwise.env.log;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import slotwise.env.io.FixedWidthReader;
import slotwise.env.io.NumberParser;
import slotwise.env.io.TableReader;

/** Reads the output of Slurm's {@code sacct}: a table with steps, states and Slurm's own units. */
final class SacctReader extends ColumnReader {
  private static final Pattern GENERIC_GPUS = Pattern.compile("gpu(?::[^:,]*)?:(\\d{1,6})");
  private static final Pattern NAMED_STEP = Pattern.compile("batch|extern|interactive|.*\\+");
  private static final Set<String> UNFINISHED =
      Set.of("RUNNING", "SUSPENDED", "COMPLETING", "CONFIGURING");
  private static final List<String> TRES = List.of("alloctres", "reqtres");

  private final int user = column("User");
  private final int state = column("State");
  private final int requestedNodes = column("ReqNodes");
  private final int requestedGres = column("ReqGRES");
  private final int allocatedTres = column("AllocTRES");
  private final int requestedTres = column("ReqTRES");

  /** Jobs ask for few different things, so each list is parsed once. */
  private final Map<String, Tres> parsedTres = new HashMap<>();

  private String lastWholeId = "";
  private boolean hasUsers;

  SacctReader(TableReader table, ColumnMap map, LogOptions options) {
    super(table, map, options);
  }

  @Override
  ColumnUse columns() {
    return map.use(
        Map.of(
            LogField.CPU,
            TRES,
            LogField.MEMORY,
            TRES,
            LogField.NODES,
            TRES,
            LogField.GPU,
            List.of("alloctres", "reqtres", "reqgres")),
        List.of("state", "reqnodes"));
  }

  @Override
  Optional<SkipReason> readRow(LoggedJob job) {
    if (table instanceof SacctRows rows && rows.continuesLastRow()) {
      return Optional.of(SkipReason.CONTINUATION);
    }
    Optional<SkipReason> skip = whyNotARecord().or(this::whyNotARun).or(() -> readJob(job));
    if (skip.isPresent()) {
      return skip;
    }
    // A spreadsheet may have saved the ids as decimals.
    job.id = job.id.endsWith(".0") ? job.id.substring(0, job.id.length() - 2) : job.id;
    int plus = job.id.indexOf('+');
    job.group =
        plus > 0 && Character.isDigit(job.id.charAt(plus - 1))
            ? job.id.substring(0, plus) + ' ' + job.submit
            : "";
    return unlessRepeated(job);
  }

  private Optional<SkipReason> whyNotARun() {
    String id = text(LogField.ID);
    if (isStep(id)) {
      return Optional.of(SkipReason.JOB_STEP);
    }
    if (id.contains("_[")) {
      // Slurm gives a task a row of its own when it starts, so a range has no times of its own.
      return Optional.of(SkipReason.ARRAY_RANGE);
    }
    String status = table.text(state).toUpperCase(Locale.ROOT);
    if (status.equals("PENDING")) {
      return Optional.of(SkipReason.NEVER_STARTED);
    }
    if (table instanceof FixedWidthReader) {
      refuseShortenedCells();
    }
    return UNFINISHED.contains(status) ? Optional.of(SkipReason.NOT_ENDED) : Optional.empty();
  }

  /**
   * A dot alone does not make a step, since 75394.server and 83770.0 may be whole jobs. A step has
   * no user.
   */
  private boolean isStep(String id) {
    int dot = id.indexOf('.');
    boolean lacksUser = hasUsers && table.text(user).isEmpty();
    hasUsers |= !table.text(user).isEmpty();
    if (dot < 0) {
      // A spreadsheet saves the step 5.0 as 5.
      boolean repeats = id.equals(lastWholeId);
      lastWholeId = id;
      return repeats && lacksUser;
    }
    return lacksUser
        || (hasUsers ? id.substring(0, dot).equals(lastWholeId) : !lastWholeId.isEmpty())
        || NAMED_STEP.matcher(id.substring(dot + 1)).matches();
  }

  /** In fixed width, sacct cuts a long value short and ends it with a plus sign. */
  private void refuseShortenedCells() {
    IntStream fields =
        Stream.of(LogField.values())
            .filter(field -> field != LogField.NAME)
            .mapToInt(this::firstColumn);
    for (int column :
        IntStream.concat(fields, IntStream.of(allocatedTres, requestedTres, requestedGres))
            .toArray()) {
      if (table.text(column).endsWith("+")) {
        throw table.notA(
            column,
            "whole, and sacct has cut it short. Export with --parsable2, or widen the column, as in %s%%80"
                .formatted(map.spelled(table.header().get(column))));
      }
    }
  }

  @Override
  String expectedTime() {
    return "a date such as 2024-01-31T09:30:00. Run sacct with SLURM_TIME_FORMAT=standard";
  }

  @Override
  double cell(LogField field, int column) {
    String cell = table.text(column);
    boolean isDuration = field == LogField.RUN_TIME || field == LogField.ESTIMATE;
    if (isDuration && cell.contains(":") && cell.indexOf(':') == cell.lastIndexOf(':')) {
      // sacct may leave out the hours of a short duration.
      return NumberParser.clock("0:" + cell).orElseThrow(() -> table.notA(column, "[D-]HH:MM:SS"));
    }
    if (field == LogField.CPU || field == LogField.NODES) {
      return numberOr(column, "a count", this::count);
    }
    boolean inMinutes =
        field == LogField.ESTIMATE
            && !map.isGiven(field)
            && !cell.contains(":")
            && table.header().get(column).startsWith("timelimit");
    return super.cell(field, column) * (inMinutes ? 60 : 1);
  }

  /** The list of trackable resources comes first, and older columns fill its gaps. */
  @Override
  void readDemand(LoggedJob job) {
    Tres asked = tres(requestedTres);
    Tres held = table.text(allocatedTres).isEmpty() ? asked : tres(allocatedTres);
    job.cpu = prefers(LogField.CPU, held.cpu()) ? held.cpu() : value(LogField.CPU);
    job.nodes = prefers(LogField.NODES, held.nodes()) ? held.nodes() : value(LogField.NODES);
    job.requestedNodes = asked.nodes() > 0 ? asked.nodes() : cell(LogField.NODES, requestedNodes);
    job.memory = prefers(LogField.MEMORY, held.memory()) ? held.memory() : requestedMemory(job);
    Matcher generic = GENERIC_GPUS.matcher(table.text(requestedGres));
    double gpus =
        held.gpu() == 0 && generic.find()
            ? Integer.parseInt(generic.group(1)) * Math.max(1, job.nodes)
            : held.gpu();
    job.gpu = prefers(LogField.GPU, gpus) ? gpus : value(LogField.GPU);
  }

  private boolean prefers(LogField field, double listed) {
    return listed > 0 && !map.isGiven(field);
  }

  private Tres tres(int column) {
    return parsedTres.computeIfAbsent(
        table.text(column),
        list ->
            Tres.parse(list).orElseThrow(() -> table.notA(column, "a list such as cpu=4,mem=16G")));
  }

  /** 3000Mc is for each CPU, 8000Mn for each node, and 62.50G for the job. */
  private double requestedMemory(LoggedJob job) {
    String cell = text(LogField.MEMORY);
    boolean perCpu = cell.endsWith("c");
    if (TableReader.isUnknown(cell) || cell.endsWith("?")) {
      return UNKNOWN;
    }
    if (!perCpu && !cell.endsWith("n")) {
      return value(LogField.MEMORY);
    }
    double each =
        NumberParser.mebibytes(cell.substring(0, cell.length() - 1))
            .orElseThrow(
                () ->
                    table.notA(
                        firstColumn(LogField.MEMORY), "memory such as 3000Mc, 8000Mn or 62.50G"));
    if (!perCpu && each >= 0x1p31) {
      // Slurm's flag for "per CPU" was printed as part of the number.
      return (each - 0x1p31) * job.cpu;
    }
    return each * (perCpu ? job.cpu : Math.max(1, job.nodes));
  }

  private OptionalDouble count(String text) {
    return NumberParser.count(text).stream().map(Math::rint).findAny();
  }
}
