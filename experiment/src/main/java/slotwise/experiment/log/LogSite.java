package slotwise.experiment.log;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import slotwise.env.InputException;
import slotwise.env.hpc.PreparedLog;
import slotwise.env.log.JobLog;
import slotwise.env.log.LogWarnings;
import slotwise.env.log.Resource;
import slotwise.env.node.Placement;
import slotwise.env.site.Site;
import slotwise.env.site.SiteFile;
import slotwise.env.site.SiteFromLog;
import slotwise.env.site.SlurmConf;
import slotwise.experiment.config.Config;
import slotwise.experiment.config.Key;
import slotwise.experiment.result.Numbers;

/**
 * The cluster that a config replays a log on: that of its file, that which the log shows, or one
 * pool.
 *
 * @param log the jobs on the cluster as it is to be replayed
 * @param today the same on the cluster as it is, before any nodes are added
 * @param slurmConf the site's own, if its file is one
 * @param assumptions what a reader must know of how the cluster was made out
 */
record LogSite(
    PreparedLog log,
    PreparedLog today,
    Optional<SlurmConf> slurmConf,
    List<Site.Partition> partitions,
    List<String> assumptions) {
  static LogSite of(Config config, JobLog log) {
    Optional<Site> given = config.get(SiteKeys.FILE).map(SiteFile::read);
    Map<Resource, Integer> capacity = LogConfig.statedCapacity(config, log);
    if (given.isPresent() && !config.setting(LogKeys.CAPACITY).is("auto")) {
      throw config.error(
          LogKeys.CAPACITY,
          SiteKeys.FILE
              + " gives the cluster's size. Leave out one of them, or change the size by "
              + SiteKeys.ADD_NODES
              + ".");
    }
    boolean isPool = config.get(SiteKeys.LAYOUT) == SiteKeys.Structure.POOL;
    Optional<Site> site = given.or(() -> isPool ? Optional.empty() : SiteFromLog.of(log, capacity));
    if (isPool || site.filter(Site::hasRealNodes).isEmpty()) {
      refuseIfSet(config, SiteKeys.PLACEMENT);
    }
    if (site.filter(Site::hasRealNodes).isEmpty()) {
      refuseIfSet(config, SiteKeys.ADD_NODES);
    }
    if (site.isEmpty()) {
      PreparedLog pool = onPool(config, log, capacity);
      List<String> notes = new ArrayList<>(LogWarnings.of(log, capacity));
      if (!isPool && SiteFromLog.tellsPlaces(log)) {
        notes.add(
            "The most that jobs held on each of the log's nodes or partitions adds up to more than cluster.capacity, so the replay has one pool. Give cluster.file for the real nodes.");
      }
      return new LogSite(pool, pool, Optional.empty(), List.of(), notes);
    }
    List<Resource> resources =
        given.isEmpty() && !capacity.isEmpty()
            ? List.copyOf(capacity.keySet())
            : resources(config, log, site.get());
    Site changed = withAddedNodes(config, site.get());
    PreparedLog today = onSite(config, log, site.get(), resources);
    List<String> notes = new ArrayList<>(LogWarnings.of(log, totals(site.get(), resources)));
    notes.add(describe(changed, resources, isPool));
    if (given.isEmpty()) {
      notes.add(assumed(site.get(), capacity.isEmpty()));
    }
    return new LogSite(
        changed.equals(site.get()) ? today : onSite(config, log, changed, resources),
        today,
        site.get().slurm(),
        site.get().partitions(),
        notes);
  }

  /** The totals of the config's file, if it has one, with any added nodes. */
  static Optional<Map<Resource, Integer>> capacityOfFile(Config config, JobLog log) {
    return config
        .get(SiteKeys.FILE)
        .map(SiteFile::read)
        .map(site -> totals(withAddedNodes(config, site), resources(config, log, site)));
  }

  /** Whether the replay has other nodes than the site has. */
  boolean isChanged() {
    return !log.cluster().equals(today.cluster());
  }

  private static void refuseIfSet(Config config, Key<?> key) {
    if (!config.get(key).equals(key.defaultValue())) {
      throw config.error(
          key,
          "this replay has no nodes. Give "
              + SiteKeys.FILE
              + ", with "
              + SiteKeys.LAYOUT
              + " at auto.");
    }
  }

  private static PreparedLog onPool(Config config, JobLog log, Map<Resource, Integer> capacity) {
    if (capacity.isEmpty()) {
      throw LogConfig.unknownSize(config, log);
    }
    return PreparedLog.of(
        log, capacity, config.get(LogKeys.ESTIMATES), config.get(LogKeys.TOO_LARGE));
  }

  private static PreparedLog onSite(
      Config config, JobLog log, Site site, List<Resource> resources) {
    if (config.get(SiteKeys.LAYOUT) == SiteKeys.Structure.POOL) {
      return onPool(config, log, totals(site, resources));
    }
    Placement placement =
        config.get(SiteKeys.PLACEMENT).orElse(site.slurm().orElse(SlurmConf.DEFAULTS).placement());
    return PreparedLog.of(
        log,
        site,
        resources,
        placement,
        config.get(LogKeys.ESTIMATES),
        config.get(LogKeys.TOO_LARGE));
  }

  /** Those that the config names, or else those that both the jobs and the nodes have. */
  private static List<Resource> resources(Config config, JobLog log, Site site) {
    List<Resource> wanted = LogConfig.resources(config, log);
    List<Resource> present = wanted.stream().filter(resource -> site.total(resource) > 0).toList();
    boolean isNamed = config.get(LogKeys.RESOURCES).isPresent();
    if (present.isEmpty()
        || present.get(0) == Resource.MEMORY
        || (isNamed && !present.equals(wanted))) {
      Resource missing =
          wanted.stream().filter(resource -> !present.contains(resource)).findFirst().orElseThrow();
      throw new InputException(
          "The cluster's nodes have no %s. Check %s, or choose what counts by %s."
              .formatted(missing.key(), SiteKeys.FILE, LogKeys.RESOURCES));
    }
    return present;
  }

  private static Map<Resource, Integer> totals(Site site, List<Resource> resources) {
    Map<Resource, Integer> totals = new LinkedHashMap<>();
    resources.forEach(resource -> totals.put(resource, (int) Math.ceil(site.total(resource))));
    return totals;
  }

  private static Site withAddedNodes(Config config, Site site) {
    Site changed = site;
    for (String item : config.get(SiteKeys.ADD_NODES)) {
      int colon = item.lastIndexOf(':');
      changed =
          changed.withMoreNodes(
              item.substring(0, Math.max(0, colon)),
              Integer.parseInt(item.substring(colon + 1)),
              problem -> config.error(SiteKeys.ADD_NODES, problem));
    }
    return changed;
  }

  private static String describe(Site site, List<Resource> resources, boolean isPool) {
    String nodes = Numbers.count(site.nodes().size(), "node");
    String partitions = Numbers.count(site.partitions().size(), "partition");
    return "The replay has %s, with %s in all."
        .formatted(
            isPool
                ? "one pool"
                : !site.hasRealNodes()
                    ? partitions
                    : site.partitions().isEmpty() ? nodes : nodes + " in " + partitions,
            resources.stream()
                .map(resource -> LogAmounts.total(resource, site.total(resource)))
                .collect(Collectors.joining(", ")));
  }

  private static String assumed(Site site, boolean lacksCapacity) {
    return (site.hasRealNodes()
            ? "The nodes were assumed from the log: each has the most that jobs held on it at once"
            : "The partitions were assumed from the log: each is a pool that shares no node, and has the most that jobs held in it at once")
        + (lacksCapacity ? "" : ", raised in proportion to make up cluster.capacity")
        + ". Give cluster.file for the real ones.";
  }
}
