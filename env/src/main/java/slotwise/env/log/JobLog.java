package slotwise.env.log;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import slotwise.env.InputException;
import slotwise.env.workload.JobFile;
import slotwise.env.workload.JobLabels;

/**
 * A log as its file has it, whatever the cluster: the usable jobs in order of submission, and a
 * count of every other row. Times are whole seconds. Users are numbered, and no name is kept.
 */
public final class JobLog {
  private static final double MAX_SUBMIT = 1e11;
  private static final double MAX_RUN_TIME = 1e9;
  private static final double MAX_DEMAND = 1e12;
  private static final Pattern NUMERIC_ID = Pattern.compile("\\d[\\d_+]{0,30}");

  /** One usable job. An estimate of 0 means that the log gives none. */
  public record Job(
      String id,
      int row,
      JobLabels owner,
      long submit,
      int runTime,
      int estimate,
      float cpu,
      float memory,
      float gpu) {
    public double demand(Resource resource) {
      return switch (resource) {
        case CPU -> cpu;
        case MEMORY -> memory;
        case GPU -> gpu;
      };
    }
  }

  private final Path path;
  private final LogOptions.Format format;
  private final List<Job> jobs = new ArrayList<>();
  private final Map<SkipReason, Integer> skipped = new EnumMap<>(SkipReason.class);
  private final Map<String, JobLabels> users = new HashMap<>();
  private final Matcher numericId = NUMERIC_ID.matcher("");
  private OptionalInt statedProcessors = OptionalInt.empty();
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

  /** The size of the cluster, if the file says. */
  public OptionalInt statedProcessors() {
    return statedProcessors;
  }

  public int jobsWithoutEstimate() {
    return (int) jobs.stream().filter(job -> job.estimate() == 0).count();
  }

  public int jobsOverEstimate() {
    return (int)
        jobs.stream().filter(job -> job.estimate() > 0 && job.runTime() > job.estimate()).count();
  }

  /** Seconds from the first submission to the last. */
  public long span() {
    return jobs.isEmpty() ? 0 : jobs.get(jobs.size() - 1).submit() - jobs.get(0).submit();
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
    return jobs.stream().mapToDouble(job -> job.demand(resource)).max().orElse(0);
  }

  /**
   * The amount that the jobs would keep busy on average over the {@link #span}, if there is one.
   */
  public OptionalDouble offered(Resource resource) {
    double work = jobs.stream().mapToDouble(job -> job.demand(resource) * job.runTime()).sum();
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
    } else if (row.submit > MAX_SUBMIT || row.runTime > MAX_RUN_TIME) {
      throw error.apply(
          "a time is too large to be in seconds. For a CSV in milliseconds, map it as in --set '"
              + LogField.SUBMIT.key()
              + "=submit_time / 1000'.");
    } else if (Math.max(row.cpu, Math.max(row.memory, row.gpu)) > MAX_DEMAND) {
      throw error.apply("the job's size is past the limit of 10^12. Check its units.");
    } else {
      countRow();
      idsAreNumbers = idsAreNumbers && numericId.reset(row.id).matches();
      jobs.add(
          new Job(
              idsAreNumbers ? row.id : "",
              rows,
              users.computeIfAbsent(row.user, unused -> JobLabels.ofTenant(users.size())),
              Math.round(row.submit),
              seconds(row.runTime),
              row.estimate > 0 && row.estimate <= MAX_RUN_TIME ? seconds(row.estimate) : 0,
              (float) Math.max(0, row.cpu),
              (float) Math.max(0, row.memory),
              (float) Math.max(0, row.gpu)));
    }
  }

  /** Orders the jobs by submit time, then by id or else by row. */
  void finish() {
    if (rows == 0) {
      throw new InputException(path + ": no jobs in this file. It needs one row for each job.");
    }
    Comparator<Job> bySubmit = Comparator.comparingLong(Job::submit);
    jobs.sort(
        idsAreNumbers
            ? bySubmit.thenComparingInt(job -> job.id().length()).thenComparing(Job::id)
            : bySubmit);
  }

  private void countRow() {
    if (++rows > JobFile.MAX_JOBS) {
      throw new InputException(
          path + ": more than " + JobFile.MAX_JOBS + " rows, which is the limit. Split the file.");
    }
  }

  private static int seconds(double positive) {
    return (int) Math.max(1, Math.round(positive));
  }
}
