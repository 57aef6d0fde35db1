package slotwise.agent.slurm;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import slotwise.agent.hpc.ShadowEasy;
import slotwise.env.hpc.HpcCluster;

/**
 * What a policy is told of the jobs that have ended. It is little enough to tell again at each
 * poll.
 */
final class PastJobs {
  private static final int FOR_EACH_USER = 16;

  /** EASY's longest wait is worked out from at most so many of the latest jobs. */
  private static final int FOR_THE_GUARD = 200_000;

  /** It is worked out again once the jobs have grown by one in so many. */
  private static final int GROWTH = 20;

  private final PoolCopy copy;
  private final Map<Integer, ArrayDeque<KnownJob>> byUser = new HashMap<>();
  private final ArrayDeque<KnownJob> all = new ArrayDeque<>();
  private int addedSince;
  private long longestWait;

  PastJobs(HpcCluster cluster) {
    copy = new PoolCopy(cluster);
  }

  void add(KnownJob job) {
    keep(
        job,
        byUser.computeIfAbsent(job.labels().tenant(), unused -> new ArrayDeque<>()),
        FOR_EACH_USER);
    keep(job, all, FOR_THE_GUARD);
    addedSince++;
  }

  /** A user's latest jobs, the oldest first. */
  Collection<KnownJob> of(int user) {
    return byUser.containsKey(user) ? byUser.get(user) : List.of();
  }

  /** The run time of the user's last job with this limit, or else the limit. */
  long likelyRunTime(int user, int limit) {
    long seconds = limit;
    for (KnownJob job : of(user)) {
      seconds = job.limit() == limit ? Math.min(limit, job.end() - job.start()) : seconds;
    }
    return seconds;
  }

  /**
   * The longest wait that these jobs would have had under EASY, which a guard's deadline follows.
   */
  long longestWaitUnderEasy(long now) {
    if (addedSince > all.size() / GROWTH) {
      addedSince = 0;
      longestWait = new ShadowEasy(copy.of(new ArrayList<>(all), now)).longestWait();
    }
    return longestWait;
  }

  private static void keep(KnownJob job, ArrayDeque<KnownJob> latest, int most) {
    latest.add(job);
    if (latest.size() > most) {
      latest.remove();
    }
  }
}
