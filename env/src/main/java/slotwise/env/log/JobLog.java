package slotwise.env.log;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;
import slotwise.env.InputException;
import slotwise.env.workload.ColumnNames;
import slotwise.env.workload.JobFile;
import slotwise.env.workload.JobLabels;
import slotwise.env.workload.JobValues;

/**
 * A log as its file has it, whatever the cluster: the usable jobs in order of arrival, and a count
 * of every other row. Times are whole seconds. Users and accounts are numbered.
 */
public final class JobLog {
  public static final long NOT_RECORDED = -1;

  private static final double MAX_TIME = 1e11;
  private static final double MAX_RUN_TIME = 1e9;
  private static final double MAX_DEMAND = 1e12;
  private static final int LONGEST_ID = 31;

  /**
   * One usable job. A count or an estimate of 0 and an empty text mean that the log gives none.
   *
   * @param owner its user, as the tenant, and its further columns
   * @param arrival when it became eligible to start, or else when it was submitted
   * @param start when it really started, or {@link #NOT_RECORDED}
   * @param partitions those that it could run in, which is usually the one that it ran in
   * @param nameHash the hash of its name without digits, so that run_17 and run_18 have the same
   * @param nodeList the nodes that it ran on, as a Slurm hostlist such as c[1-3],g1
   * @param group the same number above 0 for the parts of a heterogeneous job, which start together
   */
  public record Job(
      String id,
      int row,
      JobLabels owner,
      long arrival,
      int runTime,
      int estimate,
      float cpu,
      float memory,
      float gpu,
      long submit,
      long start,
      int account,
      List<String> partitions,
      String qos,
      int nameHash,
      int nodes,
      int requestedNodes,
      String nodeList,
      int group) {
    public double demand(Resource resource) {
      return switch (resource) {
        case CPU -> cpu;
        case MEMORY -> memory;
        case GPU -> gpu;
      };
    }

    /** When it really ended, if its start is recorded. */
    public long end() {
      return start + runTime;
    }

    Job withTimes(long newArrival, int newRunTime) {
      return new Job(
          id,
          row,
          owner,
          newArrival,
          newRunTime,
          estimate,
          cpu,
          memory,
          gpu,
          submit,
          start,
          account,
          partitions,
          qos,
          nameHash,
          nodes,
          requestedNodes,
          nodeList,
          group);
    }
  }

  private final Path path;
  private final LogOptions.Format format;
  private final List<Job> jobs = new ArrayList<>();
  private final Map<SkipReason, Integer> skipped = new EnumMap<>(SkipReason.class);
  private final Map<String, JobLabels> users = new LinkedHashMap<>();
  private final Map<String, Integer> accounts = new LinkedHashMap<>();
  private final Map<String, Integer> groups = new HashMap<>();
  private final Map<String, List<String>> partitionLists = new HashMap<>();
  private final Map<String, String> texts = new HashMap<>();

  private OptionalInt statedProcessors = OptionalInt.empty();
  private final List<String> notes = new ArrayList<>();
  private ColumnUse columns = new ColumnUse(Map.of(), List.of());
  private final LogTotals totals = new LogTotals();
  private final Map<Resource, OptionalDouble> peaks = new ConcurrentHashMap<>();
  private long firstSecond;
  private boolean idsAreNumbers = true;
  private int rows;
  private double widest;

  JobLog(Path path, LogOptions.Format format) {
    this.path = path;
    this.format = format;
  }

  /** A log of made-up rows, as if an SWF file of this name stated the processors and held them. */
  public static JobLog of(String name, int processors, List<LoggedJob> rows) {
    var log = new JobLog(Path.of(name), LogOptions.Format.SWF);
    log.stateProcessors(processors);
    rows.forEach(row -> log.add(row, InputException::new));
    log.finish();
    return log;
  }

  public Path path() {
    return path;
  }

  public LogOptions.Format format() {
    return format;
  }

  /** The usable jobs and the skipped rows together. */
  public int rows() {
    return rows;
  }

  public int size() {
    return jobs.size();
  }

  public Map<SkipReason, Integer> skipped() {
    return Collections.unmodifiableMap(skipped);
  }

  public int users() {
    return users.size();
  }

  /** The users' names by their numbers. No policy may hold them, and a report only on request. */
  public List<String> userNames() {
    return List.copyOf(users.keySet());
  }

  /** The accounts' names by their numbers. A log without accounts has one, whose name is empty. */
  public List<String> accountNames() {
    return List.copyOf(accounts.keySet());
  }

  /** The size of the cluster, if the file says. */
  public OptionalInt statedProcessors() {
    return statedProcessors;
  }

  public int jobsWithoutEstimate() {
    return totals.withoutEstimate;
  }

  public int jobsOverEstimate() {
    return totals.overEstimate;
  }

  /** Seconds from the first arrival, or from the start of an {@link ExportWindow}, to the last. */
  public long span() {
    return jobs.isEmpty() ? 0 : jobs.get(jobs.size() - 1).arrival() - firstSecond;
  }

  public ColumnUse columns() {
    return columns;
  }

  /** The further columns of a table, which rules, features and objectives can read. */
  public ColumnNames furtherColumns() {
    return (jobs.isEmpty() ? JobValues.NONE : jobs.get(0).owner().values()).names();
  }

  /** What was assumed in reading the file, in sentences. */
  public List<String> notes() {
    return Collections.unmodifiableList(notes);
  }

  /** The most processors that any row asks for, also one that was skipped for its times. */
  public double widest() {
    return widest;
  }

  /** The resources that some job holds. */
  public List<Resource> resources() {
    return Stream.of(Resource.values()).filter(resource -> largest(resource) > 0).toList();
  }

  public double largest(Resource resource) {
    return totals.largest[LogTotals.indexOf(resource)];
  }

  /** Whether some job holds part of a unit. */
  public boolean hasFractions(Resource resource) {
    return totals.hasFractions[LogTotals.indexOf(resource)];
  }

  /** See {@link RecordedUse#peak}. */
  public OptionalDouble peak(Resource resource) {
    return peaks.computeIfAbsent(resource, unused -> RecordedUse.peak(jobs, resource));
  }

  /**
   * The amount that the jobs would keep busy on average over the {@link #span}, if there is one.
   */
  public OptionalDouble offered(Resource resource) {
    double work = totals.work[LogTotals.indexOf(resource)];
    return span() == 0 ? OptionalDouble.empty() : OptionalDouble.of(work / span());
  }

  public List<Job> jobs() {
    return jobs;
  }

  /** The log's own id, unless ids could be names. Then it is the number of the row. */
  public String publicId(Job job) {
    return idsAreNumbers ? job.id() : Integer.toString(job.row());
  }

  void stateProcessors(int processors) {
    statedProcessors = OptionalInt.of(processors);
  }

  void describe(ColumnUse use) {
    columns = use;
  }

  void note(String sentence) {
    notes.add(sentence);
  }

  void skip(SkipReason reason) {
    countRow();
    skipped.merge(reason, 1, Integer::sum);
  }

  /** Takes the row as a job, or counts why it is none. */
  void add(LoggedJob row, Function<String, InputException> error) {
    widest = Math.max(widest, row.cpu);
    if (row.submit < 0) {
      skip(SkipReason.NO_SUBMIT_TIME);
    } else if (row.runTime <= 0) {
      skip(SkipReason.NO_RUN_TIME);
    } else if (row.cpu <= 0 && row.gpu <= 0) {
      skip(SkipReason.NO_PROCESSORS);
    } else if (Math.max(row.arrival(), row.start) > MAX_TIME || row.runTime > MAX_RUN_TIME) {
      throw error.apply(
          "a time is too large to be in seconds. For a table in milliseconds, divide each column of times, as in --set 'columns.submit=submit_time / 1000' --set 'columns.runTime=duration / 1000'.");
    } else if (Math.max(row.cpu, Math.max(row.memory, row.gpu)) > MAX_DEMAND) {
      throw error.apply("the job's size is past the limit of 10^12. Check its units.");
    } else {
      countRow();
      idsAreNumbers = idsAreNumbers && isNumeric(row.id);
      jobs.add(
          new Job(
              idsAreNumbers ? row.id : "",
              rows,
              users
                  .computeIfAbsent(row.user, unused -> JobLabels.ofTenant(users.size()))
                  .with(row.values),
              Math.round(row.arrival()),
              seconds(row.runTime),
              row.estimate > 0 && row.estimate <= MAX_RUN_TIME ? seconds(row.estimate) : 0,
              (float) Math.max(0, row.cpu),
              (float) Math.max(0, row.memory),
              (float) Math.max(0, row.gpu),
              Math.round(row.submit),
              row.start < 0 ? NOT_RECORDED : Math.round(Math.max(row.start, row.submit)),
              numberOf(row.account, accounts),
              row.partition.isEmpty()
                  ? List.of()
                  : partitionLists.computeIfAbsent(row.partition, JobLog::split),
              shared(row.qos),
              hashWithoutDigits(row.name),
              (int) Math.max(0, row.nodes),
              (int) Math.max(0, row.requestedNodes),
              shared(row.nodeList),
              row.group.isEmpty() ? 0 : 1 + numberOf(row.group, groups)));
    }
  }

  /** Adds a later part of a job that was paused to the job at this index. */
  void lengthen(int index, double seconds) {
    Job job = jobs.get(index);
    jobs.set(
        index,
        job.withTimes(
            job.arrival(), seconds(Math.min(MAX_RUN_TIME, job.runTime() + Math.max(0, seconds)))));
  }

  /** Orders the jobs by arrival, then by id or else by row. */
  void finish() {
    if (rows == 0) {
      throw new InputException(path + ": no jobs in this file. It needs one row for each job.");
    }
    Optional<ExportWindow> window =
        format.isAccounting() ? ExportWindow.of(jobs) : Optional.empty();
    window.ifPresent(found -> note(found.note(jobs)));
    window.ifPresent(found -> jobs.replaceAll(found::carriedIn));
    jobs.sort(this::byArrival);
    firstSecond =
        window.map(ExportWindow::start).orElse(jobs.isEmpty() ? 0 : jobs.get(0).arrival());
    jobs.forEach(job -> totals.add(job, firstSecond));
  }

  private int byArrival(Job one, Job other) {
    if (one.arrival() != other.arrival() || !idsAreNumbers) {
      return Long.compare(one.arrival(), other.arrival());
    }
    int longer = one.id().length() - other.id().length();
    return longer != 0 ? longer : one.id().compareTo(other.id());
  }

  private void countRow() {
    if (++rows > JobFile.MAX_JOBS) {
      throw new InputException(
          path + ": more than " + JobFile.MAX_JOBS + " rows, which is the limit. Split the file.");
    }
  }

  /** Such as 12, an array's task 12_3, or a heterogeneous job's part 12+1. */
  private static boolean isNumeric(String id) {
    boolean numeric = !id.isEmpty() && id.length() <= LONGEST_ID;
    for (int at = 0; numeric && at < id.length(); at++) {
      char c = id.charAt(at);
      numeric = (c >= '0' && c <= '9') || (at > 0 && (c == '_' || c == '+'));
    }
    return numeric;
  }

  private static int numberOf(String name, Map<String, Integer> numbers) {
    return numbers.computeIfAbsent(name, unused -> numbers.size());
  }

  /** One copy of a text that many jobs have. */
  private String shared(String text) {
    return text.isEmpty() ? "" : texts.computeIfAbsent(text, Function.identity());
  }

  /** A name that is only a number, as in SWF, keeps its digits. */
  public static int hashWithoutDigits(String name) {
    int hash = 0;
    for (int at = 0; at < name.length(); at++) {
      char c = name.charAt(at);
      hash = c >= '0' && c <= '9' ? hash : 31 * hash + c;
    }
    return hash == 0 ? name.hashCode() : hash;
  }

  private static List<String> split(String names) {
    return Stream.of(names.split(",", -1)).filter(name -> !name.isEmpty()).toList();
  }

  private static int seconds(double positive) {
    return (int) Math.max(1, Math.round(positive));
  }
}
