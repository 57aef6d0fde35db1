package slotwise.agent.slurm;

import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import slotwise.agent.Policy;
import slotwise.agent.rules.hpc.SiteFactors;
import slotwise.agent.rules.hpc.SlurmRule;
import slotwise.env.cluster.ClusterState;
import slotwise.env.cluster.Timeline;
import slotwise.env.hpc.JobHistory;
import slotwise.env.hpc.JobListener;
import slotwise.env.hpc.LogState;
import slotwise.env.hpc.PreparedLog;
import slotwise.env.site.SlurmSetup;
import slotwise.env.workload.JobValues;
import slotwise.env.workload.Jobset;

/** Does in a replay what {@code slotwise steer --apply} does on a cluster. */
public final class ReplayedSteering implements SiteFactors, JobListener {
  /** While no job arrives or ends, the order is taken to hold for so many seconds. */
  private static final long QUIET_SECONDS = 600;

  private final LogState state;
  private final JobHistory jobs;
  private final JobHistory.Cursor events;
  private final QueueOrder order;
  private final long pollSeconds;
  private final Set<Integer> present = new LinkedHashSet<>();
  private Map<Long, Long> factors = Map.of();
  private long holdsUntil;

  private ReplayedSteering(LogState state, QueueOrder order, long pollSeconds) {
    this.state = state;
    this.order = order;
    this.pollSeconds = pollSeconds;
    jobs = state.history();
    events = jobs.new Cursor(this);
  }

  /** The slurm rule, with its queue ordered by a policy at each poll. */
  public static Policy<ClusterState> of(
      Policy<ClusterState> policy, PreparedLog log, SlurmSetup setup, long pollSeconds) {
    return new SlurmRule(
        setup.with(List.of(LuaRule.MULTIFACTOR)),
        log.scale(),
        state -> new ReplayedSteering(state, new QueueOrder(policy, log.cluster()), pollSeconds));
  }

  @Override
  public long pollSeconds() {
    return pollSeconds;
  }

  @Override
  public void poll(Setter setter) {
    events.catchUp(state.now());
    if (state.now() < holdsUntil) {
      return;
    }
    holdsUntil = state.now() + QUIET_SECONDS;
    Map<Long, Long> before = factors;
    List<KnownJob> known = present.stream().map(this::known).toList();
    factors = OrderFactors.of(order.of(known, inTheLog(state.now())), before);
    Stream.concat(before.keySet().stream(), factors.keySet().stream())
        .filter(job -> jobs.slot(job.intValue()) != LogState.NONE)
        .forEach(job -> setter.set(jobs.slot(job.intValue()), factors.getOrDefault(job, 0L)));
  }

  @Override
  public void reset() {
    // Each episode has an instance of its own.
  }

  @Override
  public void submitted(int job) {
    present.add(job);
    holdsUntil = 0;
  }

  @Override
  public void finished(int job) {
    present.remove(job);
    order.remember(known(job));
    holdsUntil = 0;
  }

  private KnownJob known(int job) {
    int[] demand = new int[jobs.resources()];
    Arrays.setAll(demand, r -> jobs.demand(job, r));
    return new KnownJob(
        job,
        jobs.labels(job).with(JobValues.NONE), // Slurm tells the steerer no further columns.
        jobs.hasEstimate(job) ? jobs.estimate(job) : Jobset.NO_ESTIMATE,
        demand,
        inTheLog(jobs.submitTime(job)),
        inTheLog(jobs.startTime(job)),
        inTheLog(jobs.finishTime(job)));
  }

  private long inTheLog(long time) {
    return time == Timeline.NEVER ? time : state.origin() + time;
  }
}
