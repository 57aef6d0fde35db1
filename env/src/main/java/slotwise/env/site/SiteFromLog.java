package slotwise.env.site;

import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import slotwise.env.InputException;
import slotwise.env.log.JobLog;
import slotwise.env.log.Resource;
import slotwise.env.node.NodeLayout;

/**
 * Makes out a cluster from where and when a log's jobs ran. Each node, or else each partition, gets
 * the most that jobs held there at once. What the cluster has beyond that is shared in proportion.
 */
public final class SiteFromLog {
  private static final List<Resource> RESOURCES = List.of(Resource.values());

  private static final class Place {
    final String name;
    final Set<String> partitions = new LinkedHashSet<>();
    final double[] held = new double[Resource.values().length];
    final double[] most = new double[held.length];

    Place(String name) {
      this.name = name;
    }
  }

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Running(long end, List<Place> places, double[] each) {}

  private final JobLog log;
  private final Map<String, Place> places =
      new TreeMap<>(
          Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder()));

  private SiteFromLog(JobLog log) {
    this.log = log;
  }

  /** Whether the log says where every job ran, and they did not all run in one place. */
  public static boolean tellsPlaces(JobLog log) {
    return tells(log, JobLog.Job::nodeList) || tells(log, SiteFromLog::partitionOf);
  }

  /**
   * Empty if the log does not tell, or if its places add up to more than the capacity.
   *
   * @param capacity the cluster's totals, as far as they are known
   */
  public static Optional<Site> of(JobLog log, Map<Resource, Integer> capacity) {
    Optional<Site> nodes =
        tells(log, JobLog.Job::nodeList)
            ? new SiteFromLog(log).site(true, capacity)
            : Optional.empty();
    return nodes.isEmpty() && tells(log, SiteFromLog::partitionOf)
        ? new SiteFromLog(log).site(false, capacity)
        : nodes;
  }

  private static boolean tells(JobLog log, Function<JobLog.Job, String> place) {
    return log.jobs().stream()
            .allMatch(job -> job.start() != JobLog.NOT_RECORDED && !place.apply(job).isEmpty())
        && log.jobs().stream()
            .anyMatch(job -> !place.apply(job).equals(place.apply(log.jobs().get(0))));
  }

  private static String partitionOf(JobLog.Job job) {
    return job.partitions().isEmpty() ? "" : job.partitions().get(0);
  }

  private Optional<Site> site(boolean ofNodes, Map<Resource, Integer> capacity) {
    var running = new PriorityQueue<>(Comparator.comparingLong(Running::end));
    for (JobLog.Job job :
        log.jobs().stream().sorted(Comparator.comparingLong(JobLog.Job::start)).toList()) {
      while (!running.isEmpty() && running.element().end() <= job.start()) {
        hold(running.remove(), -1);
      }
      running.add(start(job, ofNodes));
    }
    for (Resource resource : Resource.values()) {
      if (!growTo(resource, capacity)) {
        return Optional.empty();
      }
    }
    return Optional.of(
        Site.of(
            places.values().stream()
                .map(
                    place ->
                        new Site.Node(
                            place.name,
                            Stream.of(Resource.values())
                                .collect(
                                    Collectors.toMap(
                                        Function.identity(),
                                        resource -> place.most[RESOURCES.indexOf(resource)])),
                            1,
                            List.copyOf(place.partitions)))
                .toList(),
            ofNodes));
  }

  private Running start(JobLog.Job job, boolean ofNodes) {
    Function<String, InputException> error =
        problem ->
            new InputException(
                log.path()
                    + ": "
                    + problem
                    + " To replay it on one pool, add --set cluster.layout=pool.");
    List<Place> own =
        (ofNodes ? HostList.expand(job.nodeList(), error) : List.of(partitionOf(job)))
            .stream().distinct().map(name -> places.computeIfAbsent(name, Place::new)).toList();
    if (places.size() > NodeLayout.MAX_NODES || own.isEmpty()) {
      throw error.apply("the node lists must name from 1 to " + NodeLayout.MAX_NODES + " nodes.");
    }
    // Of a job that lay unevenly, each node is only known to have held one CPU.
    boolean isEven =
        own.size() == 1
            || job.gpu() > 0
            || (job.cpu() % own.size() == 0
                && (job.requestedNodes() == 0 || job.requestedNodes() >= own.size()));
    double[] each = new double[Resource.values().length];
    for (int r = 0; r < each.length; r++) {
      double demand = job.demand(RESOURCES.get(r));
      each[r] = demand / (isEven ? own.size() : job.cpu());
      for (Place place : own) {
        place.most[r] = Math.max(place.most[r], demand / own.size());
      }
    }
    if (!job.partitions().isEmpty()) {
      own.forEach(place -> place.partitions.add(partitionOf(job)));
    }
    var started = new Running(job.start() + job.runTime(), own, each);
    hold(started, 1);
    return started;
  }

  private static void hold(Running job, int sign) {
    for (Place place : job.places()) {
      for (int r = 0; r < place.held.length; r++) {
        place.held[r] += sign * job.each()[r];
        place.most[r] = Math.max(place.most[r], place.held[r]);
      }
    }
  }

  /** Returns false if the places already have more than the capacity. */
  private boolean growTo(Resource resource, Map<Resource, Integer> capacity) {
    int r = RESOURCES.indexOf(resource);
    // The margin is for the rounding errors of the running sums.
    places.values().forEach(place -> place.most[r] = Math.max(0, Math.ceil(place.most[r] - 1e-3)));
    double known = places.values().stream().mapToDouble(place -> place.most[r]).sum();
    double extra = capacity.containsKey(resource) ? capacity.get(resource) - known : 0;
    double before = 0;
    for (Place place : places.values()) {
      double after = before + (known == 0 ? 1.0 / places.size() : place.most[r] / known);
      place.most[r] += (double) (Math.round(extra * after) - Math.round(extra * before));
      before = after;
    }
    return extra >= 0;
  }
}
