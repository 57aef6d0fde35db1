package slotwise.experiment.steer;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import slotwise.agent.Policy;
import slotwise.agent.slurm.LuaRule;
import slotwise.agent.slurm.QueueOrder;
import slotwise.env.InputException;
import slotwise.env.cluster.ClusterState;
import slotwise.train.run.FolderLock;

/**
 * Watches a live Slurm, and may order its queue by a policy. It changes nothing but site factors,
 * so Slurm goes on scheduling whatever becomes of it.
 */
public final class Steerer implements AutoCloseable {
  private record Run(long job, long start) {}

  private static final Comparator<SlurmJob> BY_PRIORITY =
      Comparator.comparingLong((SlurmJob job) -> -job.priority()).thenComparingLong(SlurmJob::id);

  private final SlurmClient slurm;
  private final Map<String, String> config;
  private final LiveCluster cluster;
  private final FactorLedger ledger;
  private final StartRecord starts;
  private final Closeable lock;
  private Set<Run> remembered = Set.of();

  /**
   * Takes a folder for its files, which only one copy can have at a time.
   *
   * @param partitions the only ones to steer, or none for all
   * @param prefix what to put before each of Slurm's commands, which is usually nothing
   */
  public Steerer(Path folder, Set<String> partitions, List<String> prefix) throws IOException {
    // Its files hold users' names and their jobs'.
    Files.createDirectories(
        folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    lock = FolderLock.take(folder.resolve("lock"), "running slotwise steer");
    try {
      slurm = new SlurmClient(prefix, folder);
      config = slurm.config();
      cluster =
          new LiveCluster(
              slurm.site(), partitions, setting("SelectTypeParameters").contains("MEMORY"));
      ledger = new FactorLedger(slurm, folder);
      starts = new StartRecord(folder);
    } catch (IOException | RuntimeException e) {
      lock.close();
      throw e;
    }
  }

  /** What {@link #cycle} takes for a policy. It knows of no job yet. */
  public QueueOrder newOrder(Policy<ClusterState> policy) {
    return new QueueOrder(policy, cluster.pool());
  }

  /** Tells a policy of the jobs that ended in the last days, and returns their number. */
  public int warmUp(QueueOrder order, int days) throws IOException {
    remember(slurm.accounting(days), order);
    return remembered.size();
  }

  /** Looks at the queue once, and sets its site factors if it is told to apply the order. */
  public SteeringCycle cycle(QueueOrder order, boolean applies) throws IOException {
    long began = System.nanoTime();
    if (applies) {
      requireSiteFactors();
    }
    List<SlurmJob> queue = slurm.queue();
    remember(queue, order);
    List<SlurmJob> own = queue.stream().filter(cluster::holds).toList();
    List<Long> first = order.of(cluster.present(own), Instant.now().getEpochSecond());
    var cycle =
        new SteeringCycle(
            first,
            own.stream()
                .filter(SlurmJob::mayStart)
                .sorted(BY_PRIORITY)
                .map(SlurmJob::whole)
                .distinct()
                .toList(),
            applies ? ledger.apply(first, queue, cluster::holds) : 0,
            Duration.ofNanos(System.nanoTime() - began));
    starts.add(own, cycle);
    return cycle;
  }

  /** Removes every site factor that steering has set, and returns the number of jobs. */
  public int undo() throws IOException {
    return heedsSiteFactors() ? ledger.undo(slurm.queue(), cluster::holds) : 0;
  }

  @Override
  public void close() throws IOException {
    lock.close();
  }

  /** Slurm lists a job for some minutes after its end, and the policy is told of it once. */
  private void remember(List<SlurmJob> jobs, QueueOrder order) {
    Set<Run> listed = new HashSet<>();
    for (SlurmJob job :
        jobs.stream()
            .filter(one -> one.hasEnded() && cluster.holds(one))
            .sorted(Comparator.comparingLong(SlurmJob::end))
            .toList()) {
      var run = new Run(job.id(), job.start());
      if (listed.add(run) && !remembered.contains(run)) {
        order.remember(cluster.known(job));
      }
    }
    remembered = listed;
  }

  private void requireSiteFactors() {
    if (!heedsSiteFactors()) {
      throw new InputException(
          "This cluster ignores site factors. Set "
              + LuaRule.MULTIFACTOR
              + " in slurm.conf, and restart slurmctld.");
    }
    if (!setting("PrioritySiteFactorPlugin").matches("|\\(null\\)|.*none")) {
      throw new InputException(
          "This cluster's PrioritySiteFactorPlugin sets site factors itself, and would undo the steering. Remove it from slurm.conf, or leave out --apply.");
    }
  }

  private boolean heedsSiteFactors() {
    return setting("PriorityType").endsWith("multifactor");
  }

  private String setting(String key) {
    return config.getOrDefault(key, "").strip();
  }
}
