package slotwise.train.bench;

import java.util.List;
import java.util.SplittableRandom;
import slotwise.agent.api.Scheduler;
import slotwise.agent.file.SavedPolicy;
import slotwise.env.cluster.ClusterSpec;
import slotwise.env.workload.Jobset;

/** Times the embedding API, from describing the cluster to the answer. */
public final class DecisionSpeed {
  private static final int WAITING_JOBS = 10;
  private static final int DECISIONS_PER_LOOK_AT_THE_CLOCK = 1000;

  private final Scheduler scheduler;
  private final int[] durations;
  private final int[][] demands;
  private long now;

  private DecisionSpeed(SavedPolicy policy, ClusterSpec cluster, List<Jobset> jobsets) {
    scheduler = new Scheduler(policy, cluster, new SplittableRandom(0));
    durations = new int[Jobset.count(jobsets)];
    demands = new int[durations.length][cluster.resources().size()];
    int next = 0;
    for (Jobset jobs : jobsets) {
      for (int job = 0; job < jobs.size(); job++, next++) {
        durations[next] = jobs.duration(job);
        for (int resource = 0; resource < demands[next].length; resource++) {
          demands[next][resource] = jobs.demand(job, resource);
        }
      }
    }
  }

  /** With one job running and ten waiting, of which one is new at each decision. */
  public static Rate measure(
      SavedPolicy policy, ClusterSpec cluster, List<Jobset> jobsets, double seconds) {
    return Rate.measure(seconds, new DecisionSpeed(policy, cluster, jobsets)::decideMany);
  }

  private long decideMany() {
    for (int i = 0; i < DECISIONS_PER_LOOK_AT_THE_CLOCK; i++) {
      scheduler.at(++now);
      int running = (int) (now % durations.length);
      scheduler.committed(0, now, now + durations[running], demands[running]);
      for (long id = now + 1; id <= now + WAITING_JOBS; id++) {
        int job = (int) (id % durations.length);
        scheduler.waiting(id, now, durations[job], demands[job]);
      }
      scheduler.decide();
    }
    return DECISIONS_PER_LOOK_AT_THE_CLOCK;
  }
}
