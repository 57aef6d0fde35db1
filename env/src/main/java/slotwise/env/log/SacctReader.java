package slotwise.env.log;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import slotwise.env.io.NumberParser;
import slotwise.env.io.TableReader;
import slotwise.env.io.Timestamps;

/** Reads the output of Slurm's {@code sacct --parsable2}. */
final class SacctReader extends NamedColumnReader {
  /** What Open XDMoD asks of sacct, which it runs without a header. */
  private static final List<String> XDMOD_LAYOUT =
      List.of(
          ("JobID JobIDRaw Cluster Partition QOS Account Group GID User UID Submit Eligible Start End Elapsed ExitCode"
                  + " State NNodes NCPUS ReqCPUS ReqMem ReqTRES AllocTRES Timelimit NodeList JobName")
              .split(" ", -1));

  /** Columns that tell sacct's output from another table with a JobID. */
  private static final List<String> DISTINCTIVE_COLUMNS =
      List.of(
          "jobidraw jobname elapsedraw alloccpus ncpus reqcpus alloctres reqtres nnodes"
              .split(" ", -1));

  private static final Pattern EXIT_CODE = Pattern.compile("\\d+:\\d+");
  private static final Pattern GENERIC_GPUS = Pattern.compile("gpu(?::[^:,]*)?:(\\d{1,6})");
  private static final Set<String> UNFINISHED =
      Set.of("RUNNING", "SUSPENDED", "COMPLETING", "CONFIGURING");

  private final int id = column("JobID", "JobIDRaw");
  private final int name = column("JobName");
  private final int user = column("User", "UID", "Account");
  private final int state = column("State");
  private final int submit = column("Submit");
  private final int eligible = column("Eligible");
  private final int account = column("Account");
  private final int partition = column("Partition");
  private final int qos = column("QOS");
  private final int nodeList = column("NodeList");
  private final int start = column("Start");
  private final int end = column("End");
  private final int elapsed = column("Elapsed", "ElapsedRaw");
  private final int limit = column("Timelimit", "TimelimitRaw");
  private final int nodes = column("NNodes", "AllocNodes", "ReqNodes");
  private final int cpus = column("AllocCPUS", "NCPUS", "ReqCPUS");
  private final int requestedMemory = column("ReqMem");
  private final int requestedGres = column("ReqGRES");
  private final int allocatedTres = column("AllocTRES");
  private final int requestedTres = column("ReqTRES");
  private final boolean endsInFreeText =
      column("SubmitLine", "Comment", "WorkDir", "Constraints") >= 0;
  private final Set<String> seen = new HashSet<>();

  SacctReader(TableReader table, LogOptions options) {
    super(table, options);
  }

  static boolean recognises(List<String> header) {
    return hasAny(header, "jobid", "jobidraw")
        && !Collections.disjoint(header, DISTINCTIVE_COLUMNS);
  }

  /** The columns of a row of jobs whose layout is known without a header, or else none. */
  static List<String> knownLayout(List<String> cells) {
    boolean matches =
        cells.size() >= XDMOD_LAYOUT.size()
            && Timestamps.resembles(cells.get(XDMOD_LAYOUT.indexOf("Submit")))
            && EXIT_CODE.matcher(cells.get(XDMOD_LAYOUT.indexOf("ExitCode"))).matches();
    return matches ? XDMOD_LAYOUT : List.of();
  }

  static Optional<String> whatIsMissing(List<String> header) {
    List<String> missing = new ArrayList<>();
    if (!hasAny(header, "jobid", "jobidraw")) {
      missing.add("JobID");
    }
    if (!header.contains("submit")) {
      missing.add("Submit");
    }
    if (!hasAny(header, "elapsed", "elapsedraw") && !header.containsAll(List.of("start", "end"))) {
      missing.add("Elapsed");
    }
    if (!hasAny(header, "alloctres", "reqtres", "alloccpus", "ncpus", "reqcpus")) {
      missing.add("AllocTRES");
    }
    return missing.isEmpty()
        ? Optional.empty()
        : Optional.of(
            "found no column named "
                + String.join(" or ", missing)
                + ". Run sacct with --parsable2 --format=JobID,User,Submit,Start,End,Elapsed,Timelimit,State,AllocTRES, or name the columns of a file without a header by --set log.header=A,B,C.");
  }

  private static boolean hasAny(List<String> header, String... names) {
    return Stream.of(names).anyMatch(header::contains);
  }

  /** sacct does not escape the separator in a name, a comment or a command line. */
  @Override
  void alignCells() {
    int inName = name < 0 ? 0 : table.cells().size() - table.header().size();
    while (endsInFreeText
        && inName > 0
        && name < submit
        && !Timestamps.resembles(table.text(submit + inName))) {
      inName--;
    }
    if (inName > 0) {
      table.dropCellsAfter(name, inName);
    }
    if (!endsInFreeText) {
      table.refuseExtraCells();
    }
  }

  @Override
  Optional<SkipReason> readRow(LoggedJob job) {
    String jobId = table.text(id);
    String status = table.text(state).toUpperCase(Locale.ROOT);
    if (jobId.contains(".")) {
      return Optional.of(SkipReason.JOB_STEP);
    }
    if (jobId.contains("[")) {
      // Slurm gives a task a row of its own when it starts, so a range has no times of its own.
      return Optional.of(SkipReason.ARRAY_RANGE);
    }
    if (status.equals("PENDING") || (start >= 0 && timestamp(start) < 0)) {
      return Optional.of(SkipReason.NEVER_STARTED);
    }
    if (UNFINISHED.contains(status) || (end >= 0 && timestamp(end) < 0)) {
      return Optional.of(SkipReason.NOT_ENDED);
    }
    // A job that spans two exports is in both. One that was requeued has another start.
    if (!seen.add(jobId + ' ' + table.text(submit) + ' ' + table.text(start))) {
      return Optional.of(SkipReason.DUPLICATE);
    }
    job.id = jobId;
    job.user = table.text(user);
    job.account = table.text(account);
    job.partition = table.text(partition);
    job.qos = table.text(qos);
    job.name = table.text(name);
    job.nodeList = table.text(nodeList);
    job.group =
        jobId.contains("+") ? jobId.substring(0, jobId.indexOf('+')) + ' ' + table.text(start) : "";
    job.submit = timestamp(submit);
    job.eligible = timestamp(eligible);
    job.start = timestamp(start);
    job.runTime = elapsed >= 0 ? duration(elapsed, 1) : timestamp(end) - timestamp(start);
    job.estimate = duration(limit, 60);
    readDemand(job);
    return Optional.empty();
  }

  /** The list of trackable resources comes first, and older columns fill its gaps. */
  private void readDemand(LoggedJob job) {
    readTres(requestedTres, job);
    job.requestedNodes = job.nodes;
    if (!table.text(allocatedTres).isEmpty()) {
      readTres(allocatedTres, job);
    }
    job.nodes = job.nodes == 0 ? count(nodes, table.text(nodes)) : job.nodes;
    job.cpu = job.cpu == 0 ? count(cpus, table.text(cpus)) : job.cpu;
    job.memory = job.memory == 0 ? requestedMemory(job.cpu) : job.memory;
    Matcher generic = GENERIC_GPUS.matcher(table.text(requestedGres));
    if (job.gpu == 0 && generic.find()) {
      job.gpu = Integer.parseInt(generic.group(1)) * nodes();
    }
  }

  /** A raw time limit is in minutes, and sacct may leave out the hours of a short duration. */
  private double duration(int column, int secondsPerRawUnit) {
    String cell = table.text(column);
    if (!cell.contains(":")) {
      return number(column) * secondsPerRawUnit;
    }
    return NumberParser.clock(cell.indexOf(':') == cell.lastIndexOf(':') ? "0:" + cell : cell)
        .orElseThrow(() -> table.notA(column, "[D-]HH:MM:SS"));
  }

  /** Reads a list such as cpu=12,gres/gpu=2,gres/gpu:v100=2,mem=62.50G, which has two GPUs. */
  private void readTres(int column, LoggedJob job) {
    job.cpu = 0;
    job.memory = 0;
    job.gpu = 0;
    job.nodes = 0;
    double typedGpus = 0;
    for (String entry : table.text(column).split(",", -1)) {
      String key = entry.substring(0, Math.max(0, entry.indexOf('='))).toLowerCase(Locale.ROOT);
      String value = entry.substring(entry.indexOf('=') + 1);
      if (key.equals("cpu")) {
        job.cpu = count(column, value);
      } else if (key.equals("node")) {
        job.nodes = count(column, value);
      } else if (key.equals("mem")) {
        job.memory = memory(column, value);
      } else if (key.equals("gres/gpu")) {
        job.gpu = count(column, value);
      } else if (key.startsWith("gres/gpu:")) {
        typedGpus += count(column, value);
      } else if (key.isEmpty() && !entry.isEmpty()) {
        throw table.notA(column, "a list such as cpu=4,mem=16G");
      }
    }
    job.gpu = Math.max(job.gpu, typedGpus);
  }

  /** 3000Mc is for each CPU, 8000Mn for each node, and 62.50G for the job. */
  private double requestedMemory(double jobCpus) {
    String cell = table.text(requestedMemory);
    if (cell.isEmpty() || cell.endsWith("?")) {
      return 0;
    }
    boolean perCpu = cell.endsWith("c");
    boolean perNode = cell.endsWith("n");
    double each =
        memory(requestedMemory, perCpu || perNode ? cell.substring(0, cell.length() - 1) : cell);
    if (perNode && each >= 0x1p31) {
      // Slurm's flag for "per CPU" was printed as part of the number.
      return (each - 0x1p31) * jobCpus;
    }
    return each * (perCpu ? jobCpus : perNode ? nodes() : 1);
  }

  private double nodes() {
    return Math.max(1, count(nodes, table.text(nodes)));
  }

  private double memory(int column, String text) {
    return NumberParser.mebibytes(text)
        .orElseThrow(() -> table.notA(column, "memory such as 3000Mc, 8000Mn or 62.50G"));
  }

  private double count(int column, String text) {
    return text.isEmpty()
        ? 0
        : Math.rint(NumberParser.count(text).orElseThrow(() -> table.notA(column, "a count")));
  }
}
