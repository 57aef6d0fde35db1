package slotwise.env.hpc;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import slotwise.env.InputException;
import slotwise.env.log.JobLog;
import slotwise.env.log.SkipReason;
import slotwise.env.workload.JobLabels;
import slotwise.env.workload.JobPart;
import slotwise.env.workload.JobRequest;
import slotwise.env.workload.JobValues;
import slotwise.env.workload.Jobset;

/** Turns a log's jobs into those of a replay on one cluster. */
final class LogPreparation {
  /** Later first submissions are dates, not seconds since the log began. */
  private static final long LATEST_RELATIVE_START = 300_000_000;

  /** One run of a heterogeneous job. */
  private record Group(int number, long start) {}

  private final JobLog log;
  private final Units units;
  private final HpcCluster cluster;
  private final @Nullable JobShapes shapes;
  private final PreparedLog.Estimates estimates;
  private final Jobset.Builder jobs;
  private final int[] told;
  private final long[] waits;
  private final Map<SkipReason, Integer> skipped = new EnumMap<>(SkipReason.class);
  private final Map<String, Integer> partitions = new LinkedHashMap<>();
  private final Map<String, Integer> qos = new LinkedHashMap<>();
  private final Map<JobLabels, JobLabels> labels = new HashMap<>();
  private final List<JobLog.Job> firstUnfit = new ArrayList<>();

  LogPreparation(
      JobLog log,
      Units units,
      HpcCluster cluster,
      @Nullable JobShapes shapes,
      PreparedLog.Estimates estimates) {
    this.log = log;
    this.units = units;
    this.cluster = cluster;
    this.shapes = shapes;
    this.estimates = estimates;
    jobs = new Jobset.Builder("0", units.resources().size());
    told = new int[log.size()];
    waits = new long[log.size()];
    skipped.putAll(log.skipped());
  }

  PreparedLog run(PreparedLog.TooLarge tooLarge) {
    Map<Group, List<JobLog.Job>> groups =
        log.jobs().stream()
            .filter(job -> job.group() > 0)
            .collect(Collectors.groupingBy(job -> new Group(job.group(), job.start())));
    for (JobLog.Job job : log.jobs()) {
      List<JobLog.Job> parts =
          job.group() == 0
              ? List.of(job)
              : Objects.requireNonNull(groups.get(new Group(job.group(), job.start())));
      if (job.row() == parts.get(parts.size() - 1).row()) {
        add(parts);
      }
    }
    if (tooLarge == PreparedLog.TooLarge.REFUSE && !firstUnfit.isEmpty()) {
      throw tooLarge(firstUnfit.get(0));
    }
    long first = log.size() == 0 ? 0 : log.jobs().get(0).arrival();
    return new PreparedLog(
        cluster,
        jobs.build().withEstimates(Arrays.copyOf(told, jobs.size())),
        new LogScale(units.perWhole().get(0).intValue(), first > LATEST_RELATIVE_START ? first : 0),
        units.perWhole(),
        Collections.unmodifiableMap(skipped),
        estimates == PreparedLog.Estimates.EXACT ? jobs.size() : 0,
        log.resources().stream().filter(resource -> !units.resources().contains(resource)).toList(),
        new LogRecord(
            Arrays.copyOf(waits, jobs.size()),
            log.userNames(),
            log.accountNames(),
            List.copyOf(partitions.keySet()),
            List.copyOf(qos.keySet())));
  }

  /** The rows of a heterogeneous job become one job, which lasts as long as the longest. */
  private void add(List<JobLog.Job> rows) {
    long[] total = new long[cluster.capacity().size()];
    List<JobPart> parts = new ArrayList<>();
    boolean fits = true;
    int runTime = 0;
    int estimate = 0;
    for (JobLog.Job row : rows) {
      fits &= addDemand(row, total, parts);
      runTime = Math.max(runTime, row.runTime());
      estimate = Math.max(estimate, row.estimate());
    }
    int[] demand = new int[total.length];
    boolean needsAny = false;
    for (int r = 0; r < total.length; r++) {
      fits &= total[r] <= cluster.capacity().get(r);
      needsAny |= total[r] > 0;
      demand[r] = (int) total[r];
    }
    parts.sort(Comparator.comparing(part -> !part.onePerNode())); // Loose pieces fill what is left.
    Optional<List<JobPart>> shape =
        shapes == null || parts.isEmpty() ? Optional.of(List.of()) : shapes.shared(parts);
    JobLog.Job last = rows.get(rows.size() - 1);
    if (!fits || shape.isEmpty()) {
      skipped.merge(SkipReason.TOO_LARGE, rows.size(), Integer::sum);
      if (firstUnfit.isEmpty()) {
        firstUnfit.addAll(rows);
      }
    } else if (!needsAny) {
      skipped.merge(SkipReason.NEEDS_NOTHING, rows.size(), Integer::sum);
    } else {
      told[jobs.size()] =
          switch (estimates) {
            case USER -> estimate;
            case EXACT -> runTime;
            case NONE -> Jobset.NO_ESTIMATE;
          };
      waits[jobs.size()] =
          last.start() == JobLog.NOT_RECORDED
              ? JobLog.NOT_RECORDED
              : Math.max(0, last.start() - last.arrival());
      String id =
          rows.size() == 1
              ? log.publicId(last)
              : rows.stream()
                  .map(log::publicId)
                  .collect(Collectors.joining(PreparedLog.BETWEEN_PARTS));
      jobs.add(id, last.arrival(), runTime, demand);
      jobs.label(jobs.size() - 1, labelsOf(rows.get(0), last.arrival(), shape.get()));
    }
  }

  /** Returns false if the cluster can never hold the row. */
  private boolean addDemand(JobLog.Job row, long[] total, List<JobPart> parts) {
    int[] demand = new int[total.length];
    boolean needsAny = false;
    for (int r = 0; r < demand.length; r++) {
      long amount = units.of(r, row.demand(units.resources().get(r)));
      if (amount > cluster.capacity().get(r)) {
        return false;
      }
      demand[r] = (int) amount;
      needsAny |= amount > 0;
    }
    Optional<JobPart> part =
        shapes == null || !needsAny ? Optional.empty() : shapes.partOf(row, demand);
    part.ifPresent(parts::add);
    for (int r = 0; r < demand.length; r++) {
      total[r] += part.isPresent() ? (long) part.get().pieces() * part.get().each()[r] : demand[r];
    }
    return shapes == null || !needsAny || part.isPresent();
  }

  private JobLabels labelsOf(JobLog.Job job, long arrival, List<JobPart> parts) {
    var request =
        new JobRequest(
            job.account(),
            partitions.computeIfAbsent(
                job.partitions().isEmpty() ? "" : job.partitions().get(0),
                unused -> partitions.size()),
            qos.computeIfAbsent(job.qos(), unused -> qos.size()),
            job.nameHash(),
            Math.max(0, arrival - job.submit()),
            parts);
    JobValues values = job.owner().values();
    return labels
        .computeIfAbsent(job.owner().with(JobValues.NONE).with(request), Function.identity())
        .with(values.arrivingAt(arrival));
  }

  private InputException tooLarge(JobLog.Job first) {
    String problem;
    if (shapes == null) {
      String shortages =
          IntStream.range(0, units.resources().size())
              .filter(
                  r ->
                      units.of(r, log.largest(units.resources().get(r)))
                          > cluster.capacity().get(r))
              .mapToObj(
                  r ->
                      "%s is %d and the largest job needs %d"
                          .formatted(
                              units.resources().get(r).key(),
                              Math.round(cluster.capacity().get(r) / units.perWhole().get(r)),
                              (long) Math.ceil(log.largest(units.resources().get(r)))))
              .collect(Collectors.joining("; "));
      problem =
          (shortages.isEmpty()
                  ? "the parts of job " + log.publicId(first) + " must run together"
                  : shortages)
              + ". Raise cluster.capacity";
    } else if (shapes.lacksPartitionOf(first)) {
      problem =
          "job %s ran in the partition %s, which it lacks. Add that to cluster.file"
              .formatted(log.publicId(first), first.partitions().get(0));
    } else {
      problem =
          "job %s needs %.0f CPUs, %.0f MiB and %.0f GPUs, which its partition's nodes cannot hold. Check cluster.file"
              .formatted(log.publicId(first), first.cpu(), first.memory(), first.gpu());
    }
    return new InputException(
        "%s: the cluster is too small for %d of the jobs: %s, or leave them out by --set log.tooLarge=skip."
            .formatted(log.path(), skipped.get(SkipReason.TOO_LARGE), problem));
  }
}
