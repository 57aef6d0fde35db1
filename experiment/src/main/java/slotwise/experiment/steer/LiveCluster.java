package slotwise.experiment.steer;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import slotwise.agent.slurm.KnownJob;
import slotwise.env.InputException;
import slotwise.env.hpc.HpcCluster;
import slotwise.env.log.Resource;
import slotwise.env.site.Site;
import slotwise.env.workload.JobLabels;
import slotwise.env.workload.JobRequest;

/** The part of a live cluster that is steered, in the terms that a policy knows. */
final class LiveCluster {
  /** All waiting arrays together count as at most so many jobs, which keeps a cycle quick. */
  private static final int MOST_TASKS = 10_000;

  private final Set<String> partitions;
  private final List<Resource> resources = new ArrayList<>();
  private final HpcCluster pool;
  private final Map<String, Integer> users = new HashMap<>();
  private final Map<String, Integer> accounts = new HashMap<>();
  private final Map<String, Integer> partitionNumbers = new HashMap<>();
  private final Map<String, Integer> qos = new HashMap<>();

  /** With no partitions named, it is the whole site. */
  LiveCluster(Site site, Set<String> partitions, boolean countsMemory) {
    this.partitions = partitions;
    for (String name : partitions) {
      if (!site.partitionNames().contains(name)) {
        throw new InputException(
            "The cluster has no partition named %s. It has %s."
                .formatted(name, String.join(", ", site.partitionNames())));
      }
    }
    List<Integer> capacity = new ArrayList<>();
    for (Resource resource : Resource.values()) {
      double total =
          site.nodes().stream()
              .filter(
                  node ->
                      partitions.isEmpty() || !Collections.disjoint(node.partitions(), partitions))
              .mapToDouble(node -> units(resource, node.amount(resource)))
              .sum();
      if (total >= 1 && (countsMemory || resource != Resource.MEMORY)) {
        resources.add(resource);
        capacity.add((int) total);
      }
    }
    pool = new HpcCluster(resources.stream().map(Resource::key).toList(), capacity);
  }

  HpcCluster pool() {
    return pool;
  }

  /** A job that may also run elsewhere is left alone, since its factor would count there too. */
  boolean holds(SlurmJob job) {
    return partitions.isEmpty() || partitions.containsAll(job.partitions());
  }

  /** The jobs that run or may start. A waiting array is its tasks, as it is in a log. */
  List<KnownJob> present(List<SlurmJob> jobs) {
    long arrays = jobs.stream().filter(job -> job.mayStart() && job.tasks() > 1).count();
    int most = (int) Math.max(1, MOST_TASKS / Math.max(1, arrays));
    return jobs.stream()
        .filter(job -> job.mayStart() || job.isRunning())
        .flatMap(job -> Collections.nCopies(Math.min(most, job.tasks()), known(job)).stream())
        .toList();
  }

  KnownJob known(SlurmJob job) {
    int[] demand = new int[resources.size()];
    Arrays.setAll(
        demand,
        r -> {
          double amount = units(resources.get(r), job.tres().amount(resources.get(r)));
          return (int) Math.min(pool.capacity().get(r), Math.max(r == 0 ? 1 : 0, amount));
        });
    long arrival = Math.min(job.eligible(), job.start());
    var request =
        new JobRequest(
            numberOf(job.account(), accounts),
            numberOf(job.partitions().get(0), partitionNumbers),
            numberOf(job.qos(), qos),
            job.nameHash(),
            Math.max(0, arrival - job.submit()),
            List.of());
    return new KnownJob(
        job.whole(),
        JobLabels.ofTenant(numberOf(job.user(), users)).with(request),
        job.limit(),
        demand,
        arrival,
        job.start(),
        job.end());
  }

  /** Memory counts in 16 MiB, so that the largest cluster's fits an int. */
  private static double units(Resource resource, double amount) {
    return resource == Resource.MEMORY ? amount / 16 : amount;
  }

  private static int numberOf(String name, Map<String, Integer> numbers) {
    return numbers.computeIfAbsent(name, unused -> numbers.size());
  }
}
