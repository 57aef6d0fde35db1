package slotwise.env.workload;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import slotwise.env.InputException;
import slotwise.env.Sha256;
import slotwise.env.io.CsvReader;
import slotwise.env.io.TableReader;

/**
 * The jobs of a CSV file with the columns "arrival", "duration" and one for each resource, and
 * optionally "jobset", "job" and the {@link LabelColumns}. Any other column becomes one of the
 * {@link JobValues}. Rows may come in any order.
 *
 * @param hasJobsets whether the file has a jobset column; without one it is a single log
 * @param sha256 a digest of the jobs, whichever way the file spells them
 */
public record JobFile(Path path, List<Jobset> jobsets, boolean hasJobsets, String sha256) {
  public static final int MAX_JOBS = 10_000_000;
  private static final long MAX_ARRIVAL = 1_000_000_000_000_000L;

  @SuppressWarnings("ArrayRecordComponent") // Never compared or shared.
  private record Job(String id, long arrival, int duration, int[] demand, JobLabels labels) {}

  /** Reads the file, and refuses any job that the cluster could never run. */
  public static JobFile read(Path path, JobLimits cluster) {
    List<String> required = new ArrayList<>(List.of("arrival", "duration"));
    required.addAll(cluster.resources());
    Map<String, List<Job>> byJobset = new LinkedHashMap<>();
    try (var table =
        CsvReader.withColumns(
            path, required, " For a cluster's own log, use the hpc-log config.")) {
      int jobsetColumn = table.column("jobset");
      int jobColumn = table.column("job");
      var labels = new LabelColumns(table);
      int[] columns = required.stream().mapToInt(table::column).toArray();
      var values = furtherColumns(table, required);
      for (int count = 1; table.next(); count++) {
        table.refuseExtraCells();
        if (count > MAX_JOBS) {
          throw table.error("more than " + MAX_JOBS + " jobs, which is the limit. Split the file.");
        }
        String jobset = jobsetColumn < 0 ? "0" : table.id(jobsetColumn);
        List<Job> jobs = byJobset.computeIfAbsent(jobset, unused -> new ArrayList<>());
        String id = jobColumn < 0 ? Integer.toString(jobs.size()) : table.requiredText(jobColumn);
        jobs.add(readJob(table, id, columns, labels.read(), values, cluster));
      }
      values.finish();
      if (byJobset.isEmpty()) {
        throw new InputException(path + ": no jobs below the header. Add one row for each job.");
      }
      List<Jobset> jobsets = new ArrayList<>();
      byJobset.forEach((id, jobs) -> jobsets.add(inArrivalOrder(id, jobs, cluster)));
      return new JobFile(
          path,
          List.copyOf(jobsets),
          jobsetColumn >= 0,
          digest(jobsets, cluster.resources().size()));
    }
  }

  /** The further columns of its jobs. */
  public ColumnNames columns() {
    return Jobset.columnsOf(jobsets);
  }

  /** The same with a digest that also covers the further columns. */
  public JobFile withColumnsInDigest() {
    return new JobFile(path, jobsets, hasJobsets, withColumns(sha256, jobsets));
  }

  /** Extends a digest of jobs by their further columns, in whichever order the file has them. */
  public static String withColumns(String sha256, List<Jobset> jobsets) {
    MessageDigest digest = Sha256.newDigest();
    digest.update(sha256.getBytes(StandardCharsets.UTF_8));
    ByteBuffer cell = ByteBuffer.allocate(Double.BYTES);
    for (String name : new TreeSet<>(Jobset.columnsOf(jobsets).usable())) {
      JobColumn column = JobColumn.named(name);
      digest.update(name.getBytes(StandardCharsets.UTF_8));
      for (Jobset jobs : jobsets) {
        for (int job = 0; job < jobs.size(); job++) {
          digest.update(cell.clear().putDouble(jobs.labels(job).values().get(column)).flip());
        }
      }
    }
    return HexFormat.of().formatHex(digest.digest());
  }

  private static ValueColumns furtherColumns(TableReader table, List<String> required) {
    Set<Integer> taken =
        Stream.of(required, List.of("jobset", "job"), LabelColumns.NAMES)
            .flatMap(List::stream)
            .map(table::column)
            .collect(Collectors.toSet());
    return new ValueColumns(
        table,
        ValueColumns.except(table, taken),
        column -> (double) table.wholeNumber(column, 0, MAX_ARRIVAL));
  }

  private static Job readJob(
      TableReader table,
      String id,
      int[] columns,
      JobLabels labels,
      ValueColumns values,
      JobLimits cluster) {
    long arrival = table.wholeNumber(columns[0], 0, MAX_ARRIVAL);
    int duration = (int) table.wholeNumber(columns[1], 1, Integer.MAX_VALUE);
    int[] demand = new int[cluster.resources().size()];
    Arrays.setAll(demand, r -> (int) table.wholeNumber(columns[2 + r], 0, Integer.MAX_VALUE));
    Optional<String> reason = cluster.whyUnrunnable(duration, demand, labels);
    if (reason.isPresent()) {
      throw table.error("this job can never run: " + reason.get());
    }
    return new Job(id, arrival, duration, demand, labels.with(values.read(arrival)));
  }

  private static Jobset inArrivalOrder(String id, List<Job> jobs, JobLimits cluster) {
    jobs.sort(Comparator.comparingLong(Job::arrival));
    var builder = new Jobset.Builder(id, cluster.resources().size());
    for (Job job : jobs) {
      builder.add(job.id(), job.arrival(), job.duration(), job.demand());
      builder.label(builder.size() - 1, job.labels());
    }
    return builder.build();
  }

  /** Identifies jobs, whichever way their file spells them. */
  public static String digest(List<Jobset> jobsets, int resources) {
    MessageDigest digest = Sha256.newDigest();
    Map<JobLabels, byte[]> labelBytes = new HashMap<>(Map.of(JobLabels.NONE, new byte[0]));
    ByteBuffer row = ByteBuffer.allocate(Long.BYTES + (2 + resources) * Integer.BYTES);
    for (Jobset jobs : jobsets) {
      for (int job = 0; job < jobs.size(); job++) {
        row.clear().putInt(job).putLong(jobs.arrival(job)).putInt(jobs.duration(job));
        for (int r = 0; r < resources; r++) {
          row.putInt(jobs.demand(job, r));
        }
        digest.update(row.flip());
        if (jobs.estimate(job) != jobs.duration(job)) {
          digest.update(row.clear().putInt(jobs.estimate(job)).flip());
        }
        digest.update(
            labelBytes.computeIfAbsent(
                jobs.labels(job).with(JobValues.NONE),
                labels -> labels.fingerprintText().getBytes(StandardCharsets.UTF_8)));
      }
    }
    return HexFormat.of().formatHex(digest.digest());
  }
}
