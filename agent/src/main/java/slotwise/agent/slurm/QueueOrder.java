package slotwise.agent.slurm;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.LongStream;
import slotwise.agent.Policy;
import slotwise.env.InputException;
import slotwise.env.cluster.ClusterState;
import slotwise.env.cluster.FinishQueue;
import slotwise.env.cluster.Timeline;
import slotwise.env.hpc.HpcCluster;
import slotwise.env.hpc.JobHistory;
import slotwise.env.hpc.LogState;
import slotwise.env.workload.JobLabels;

/**
 * Turns a policy into an order of the queue. A policy only says what to start now, which on a busy
 * cluster is nothing. So it is played forward on a copy of the cluster, where no more jobs arrive,
 * and the order is that in which it starts the jobs.
 */
public final class QueueOrder {
  /** So many jobs are ordered. Slurm's main loop looks no deeper unless it is told to. */
  public static final int DEPTH = 100;

  private final Policy<ClusterState> policy;
  private final PoolCopy copy;
  private final PastJobs past;
  private final FinishQueue ends = new FinishQueue();

  public QueueOrder(Policy<ClusterState> policy, HpcCluster cluster) {
    this.policy = policy;
    copy = new PoolCopy(cluster);
    past = new PastJobs(cluster);
  }

  /**
   * Tries a policy on two made-up jobs which, like a live cluster's, have no further columns.
   *
   * @throws InputException if it cannot order them
   */
  public static void requireUsable(String name, Policy<ClusterState> policy, HpcCluster cluster) {
    int[] demand = cluster.capacity().stream().mapToInt(units -> 1).toArray();
    List<KnownJob> jobs =
        LongStream.of(1, 2)
            .mapToObj(
                id ->
                    new KnownJob(
                        id,
                        JobLabels.NONE,
                        (int) id * 60,
                        demand,
                        0,
                        Timeline.NEVER,
                        Timeline.NEVER))
            .toList();
    try {
      new QueueOrder(policy, cluster).of(jobs, 0);
    } catch (InputException e) {
      throw new InputException(
          "%s cannot be steered, since it fails on jobs as Slurm describes them. %s"
              .formatted(name, e.getMessage()));
    }
  }

  /** Tells of a job that has ended. One that took no time teaches nothing. */
  public void remember(KnownJob job) {
    if (job.end() > job.start()) {
      past.add(job);
    }
  }

  /** The ids of the first waiting jobs, given all that wait or run. */
  public List<Long> of(List<KnownJob> present, long now) {
    List<KnownJob> waiting = present.stream().filter(KnownJob::waits).toList();
    if (waiting.size() < 2) {
      return waiting.stream().map(KnownJob::id).toList();
    }
    List<KnownJob> jobs = new ArrayList<>(present);
    waiting.stream()
        .map(job -> job.labels().tenant())
        .distinct()
        .forEach(user -> jobs.addAll(past.of(user)));
    LogState state = copy.of(jobs, now);
    state.assumeLongestWait(past.longestWaitUnderEasy(now));
    ends.clear();
    for (int job = 0; job < jobs.size(); job++) {
      if (state.history().isRunning(job)) {
        expectEnd(state, job);
      }
    }
    return play(state).stream().map(job -> jobs.get(job).id()).distinct().toList();
  }

  private List<Integer> play(LogState state) {
    // The same draws at each poll keep a policy that samples from shuffling the queue.
    RandomGenerator random = new SplittableRandom(0);
    List<Integer> started = new ArrayList<>();
    policy.beginEpisode();

    while (state.filledSlots() > 0 && started.size() < DEPTH) {
      int job = state.jobStartedBy(policy.choose(state, random));
      if (job != LogState.NONE) {
        state.start(job);
        started.add(job);
        expectEnd(state, job);
      } else {
        state.advanceTo(Math.min(ends.next(), state.alarm()));
        while (ends.next() == state.now()) {
          state.finish(ends.poll());
        }
      }
    }
    return started;
  }

  /** A job that has outlived the guess is expected to run as long again, within its limit. */
  private void expectEnd(LogState state, int job) {
    JobHistory jobs = state.history();
    long ran = state.now() - jobs.startTime(job);
    long guess = past.likelyRunTime(jobs.user(job), jobs.estimate(job));
    long runTime = guess > ran ? guess : Math.min(2 * ran, jobs.estimate(job));
    ends.add(job, state.now() + Math.max(1, runTime - ran));
  }
}
