package slotwise.env.hpc;

import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import slotwise.env.log.JobLog;
import slotwise.env.log.Resource;
import slotwise.env.log.SkipReason;
import slotwise.env.node.Placement;
import slotwise.env.site.Site;
import slotwise.env.workload.Jobset;

/**
 * A log's jobs on a cluster of some size.
 *
 * @param skipped the log's skipped rows, and the jobs that do not suit this cluster
 * @param jobsOnTrueRunTimes the jobs whose run time schedulers are told: all of them, or none
 * @param unlimited the resources that jobs hold and this cluster does not count
 * @param units how many of the cluster's units make one CPU, MiB or GPU, for each resource
 * @param record what the log says that no scheduler is told
 */
public record PreparedLog(
    HpcCluster cluster,
    Jobset jobs,
    LogScale scale,
    List<Double> units,
    Map<SkipReason, Integer> skipped,
    int jobsOnTrueRunTimes,
    List<Resource> unlimited,
    LogRecord record) {
  /** The id of a heterogeneous job is those of its parts, with this between them. */
  public static final String BETWEEN_PARTS = ",";

  /** What schedulers are told of a job's run time. */
  public enum Estimates {
    /** The user's estimate, or a forecast from finished jobs where the log has none. */
    USER,
    /** The true run time, to see what perfect estimates would be worth. */
    EXACT,
    /** A forecast from finished jobs for every job, as on a cluster without time limits. */
    NONE
  }

  /** What becomes of a job that is larger than the cluster. */
  public enum TooLarge {
    REFUSE,
    SKIP
  }

  /**
   * On one pool. The capacity has the cluster's resources in their order: CPUs, MiB or GPUs of
   * each.
   */
  public static PreparedLog of(
      JobLog log, Map<Resource, Integer> capacity, Estimates estimates, TooLarge tooLarge) {
    ToDoubleFunction<Resource> total = resource -> capacity.getOrDefault(resource, 0);
    Units units = Units.of(log, List.copyOf(capacity.keySet()), total);
    var cluster = new HpcCluster(keys(units.resources()), units.of(total));
    return new LogPreparation(log, units, cluster, null, estimates).run(tooLarge);
  }

  /** On a site's nodes, which must have some of each resource that counts. */
  public static PreparedLog of(
      JobLog log,
      Site site,
      List<Resource> resources,
      Placement placement,
      Estimates estimates,
      TooLarge tooLarge) {
    Units units = Units.of(log, resources, site::total);
    var shapes = new JobShapes(log, site, units, placement);
    var cluster = new HpcCluster(keys(resources), shapes.layout());
    return new LogPreparation(log, units, cluster, shapes, estimates).run(tooLarge);
  }

  /** The jobs for which schedulers are told a forecast, since their users gave no estimate. */
  public int jobsWithoutEstimate() {
    return (int)
        IntStream.range(0, jobs.size())
            .filter(job -> jobs.estimate(job) == Jobset.NO_ESTIMATE)
            .count();
  }

  private static List<String> keys(List<Resource> resources) {
    return resources.stream().map(Resource::key).toList();
  }
}
