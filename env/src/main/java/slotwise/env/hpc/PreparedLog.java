package slotwise.env.hpc;

import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import slotwise.env.InputException;
import slotwise.env.log.JobLog;
import slotwise.env.log.Resource;
import slotwise.env.log.SkipReason;
import slotwise.env.workload.Jobset;

/**
 * A log's jobs on a cluster of some size.
 *
 * @param units how many of the cluster's units make one CPU, MiB or GPU, for each resource
 * @param skipped the log's skipped rows, and the jobs that do not suit this cluster
 * @param jobsOnTrueRunTimes the jobs whose run time schedulers are told: all of them, or none
 * @param unlimited the resources that jobs hold and this cluster does not count
 */
public record PreparedLog(
    HpcCluster cluster,
    Jobset jobs,
    LogScale scale,
    List<Integer> units,
    Map<SkipReason, Integer> skipped,
    int jobsOnTrueRunTimes,
    List<Resource> unlimited) {
  /** CPUs and GPUs are counted in thousandths where a job takes part of one. */
  private static final int FINE_UNITS = 1_000;

  /** Later first submissions are dates, not seconds since the log began. */
  private static final long LATEST_RELATIVE_START = 300_000_000;

  /** What schedulers are told of a job's run time. */
  public enum Estimates {
    /** The user's estimate, or a forecast from finished jobs where the log has none. */
    USER,
    /** The true run time, to see what perfect estimates would be worth. */
    EXACT
  }

  /** What becomes of a job that is larger than the cluster. */
  public enum TooLarge {
    REFUSE,
    SKIP
  }

  /** The capacity has the cluster's resources in their order: CPUs, MiB or GPUs of each. */
  public static PreparedLog of(
      JobLog log, Map<Resource, Integer> capacity, Estimates estimates, TooLarge tooLarge) {
    List<Resource> resources = List.copyOf(capacity.keySet());
    int[] whole = capacity.values().stream().mapToInt(Integer::intValue).toArray();
    int[] units =
        IntStream.range(0, whole.length)
            .map(r -> unitsOf(log, resources.get(r), whole[r]))
            .toArray();
    Map<SkipReason, Integer> skipped = new EnumMap<>(SkipReason.class);
    skipped.putAll(log.skipped());
    var jobs = new Jobset.Builder("0", whole.length);
    int[] told = new int[log.size()];
    int[] demand = new int[whole.length];
    boolean exact = estimates == Estimates.EXACT;
    for (JobLog.Job job : log.jobs()) {
      boolean fits = true;
      boolean needsAny = false;
      for (int r = 0; r < whole.length; r++) {
        double amount = job.demand(resources.get(r));
        long rounded = amount > 0 ? Math.max(1, Math.round(amount * units[r])) : 0;
        fits &= rounded <= (long) whole[r] * units[r];
        needsAny |= rounded > 0;
        demand[r] = (int) rounded;
      }
      if (fits && needsAny) {

        told[jobs.size()] = exact ? job.runTime() : job.estimate();
        jobs.add(log.publicId(job), job.arrival(), job.runTime(), demand);
        jobs.label(jobs.size() - 1, job.owner());
      } else {
        skipped.merge(fits ? SkipReason.NEEDS_NOTHING : SkipReason.TOO_LARGE, 1, Integer::sum);
      }
    }
    if (tooLarge == TooLarge.REFUSE && skipped.containsKey(SkipReason.TOO_LARGE)) {
      throw tooLarge(log, capacity, skipped.get(SkipReason.TOO_LARGE));
    }
    long first = log.size() == 0 ? 0 : log.jobs().get(0).arrival();
    return new PreparedLog(
        new HpcCluster(
            resources.stream().map(Resource::key).toList(),
            IntStream.range(0, whole.length).mapToObj(r -> whole[r] * units[r]).toList()),
        jobs.build().withEstimates(Arrays.copyOf(told, jobs.size())),
        new LogScale(units[0], first > LATEST_RELATIVE_START ? first : 0),
        IntStream.of(units).boxed().toList(),
        Collections.unmodifiableMap(skipped),
        exact ? jobs.size() : 0,
        log.resources().stream().filter(resource -> !resources.contains(resource)).toList());
  }

  /** The jobs for which schedulers are told a forecast, since their users gave no estimate. */
  public int jobsWithoutEstimate() {
    return (int)
        IntStream.range(0, jobs.size())
            .filter(job -> jobs.estimate(job) == Jobset.NO_ESTIMATE)
            .count();
  }

  private static int unitsOf(JobLog log, Resource resource, int capacity) {
    boolean hasFractions =
        resource != Resource.MEMORY
            && log.jobs().stream().anyMatch(job -> job.demand(resource) % 1 != 0);
    return hasFractions ? Math.min(FINE_UNITS, Integer.MAX_VALUE / capacity) : 1;
  }

  private static InputException tooLarge(JobLog log, Map<Resource, Integer> capacity, int jobs) {
    String shortages =
        capacity.entrySet().stream()
            .filter(limit -> log.largest(limit.getKey()) > limit.getValue())
            .map(
                limit ->
                    "%s is %d and the largest job needs %d"
                        .formatted(
                            limit.getKey().key(),
                            limit.getValue(),
                            (long) Math.ceil(log.largest(limit.getKey()))))
            .collect(Collectors.joining("; "));
    return new InputException(
        "%s: the cluster is too small for %d of the jobs: %s. Raise cluster.capacity, or leave them out by --set log.tooLarge=skip."
            .formatted(log.path(), jobs, shortages));
  }
}
