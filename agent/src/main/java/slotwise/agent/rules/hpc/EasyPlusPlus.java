package slotwise.agent.rules.hpc;

import java.util.random.RandomGenerator;
import slotwise.agent.Policy;
import slotwise.agent.hpc.PerCluster;
import slotwise.env.Environment;
import slotwise.env.cluster.ClusterState;
import slotwise.env.cluster.FinishQueue;
import slotwise.env.hpc.EasyReservation;
import slotwise.env.hpc.JobHistory;
import slotwise.env.hpc.JobListener;
import slotwise.env.hpc.LastTwoRuns;
import slotwise.env.hpc.LogState;
import slotwise.env.hpc.QueueSearch;
import slotwise.env.node.Allocation;

/**
 * EASY++, by Tsafrir, Etsion and Feitelson (IEEE TPDS 2007). It is EASY backfilling on predicted
 * run times, with the shortest job backfilled first. A prediction is the mean of the user's last
 * two run times, and at most the estimate.
 */
final class EasyPlusPlus implements Policy<ClusterState> {
  private final PerCluster<Predicted> clusters = new PerCluster<>(Predicted::new);
  private final QueueSearch shortest = new QueueSearch((jobs, state) -> jobs.leastEstimate(), 1);
  private final EasyReservation reservation = new EasyReservation();

  @Override
  public int choose(ClusterState cluster, RandomGenerator random) {
    var real = (LogState) cluster;
    LogState mirror = clusters.of(real).upToDate();
    if (!mirror.mayFitAny()) {
      return Environment.MOVE_ON;
    }
    int slot = mirror.oldest();
    if (!mirror.fitsNow(slot, 0)) {
      reservation.makeFor(mirror, slot);
      reservation.enforce(mirror);
      slot = shortest.first(mirror, reservation);
    }
    if (slot == LogState.NONE) {
      return Environment.MOVE_ON;
    }
    Allocation nodes = mirror.nodesFor(slot);
    if (nodes != null) {
      real.placeNextWith(unused -> nodes);
    }
    return real.action(real.history().slot(mirror.rank(slot)), 0);
  }

  /** A mirror of a cluster, in which predictions take the place of the estimates. */
  private static final class Predicted implements JobListener {
    private static final long FIRST_EXTENSION = 60;
    private static final long SECOND_EXTENSION = 15 * 60;

    private final LogState real;
    private final JobHistory jobs;
    private final JobHistory.Cursor events;
    private final LogState mirror;
    private final LastTwoRuns byUser = new LastTwoRuns();
    private final FinishQueue byExpectedEnd = new FinishQueue();

    Predicted(LogState real) {
      this.real = real;
      jobs = real.history();
      events = jobs.new Cursor(this);
      mirror = real.newEmpty();
    }

    LogState upToDate() {
      events.catchUp(real.now());
      while (byExpectedEnd.next() <= real.now()) {
        long missed = byExpectedEnd.next();
        int job = byExpectedEnd.poll();
        if (jobs.isRunning(job)) {
          long end = corrected(missed, jobs.startTime(job) + jobs.estimate(job));
          mirror.expectEnd(job, end);
          byExpectedEnd.add(job, end);
        }
      }
      return mirror;
    }

    @Override
    public void reset() {
      mirror.reset(0);
      byUser.clear();
      byExpectedEnd.clear();
    }

    @Override
    public void timePassed(double seconds) {
      mirror.advanceTo(mirror.now() + (long) seconds);
    }

    @Override
    public void submitted(int job) {
      int estimate = jobs.estimate(job);
      boolean isPredicted = jobs.hasEstimate(job) && byUser.hasTwo(jobs.user(job));
      mirror.submitLike(
          jobs,
          job,
          isPredicted ? Math.min(estimate, byUser.mean(jobs.user(job), estimate)) : estimate);
    }

    @Override
    public void started(int job) {
      mirror.start(job, jobs.isRunning(job) ? real.allocation(job) : null);
      byExpectedEnd.add(job, mirror.now() + mirror.history().estimate(job));
    }

    @Override
    public void finished(int job) {
      mirror.finish(job);
      byUser.add(jobs.user(job), jobs.runTime(job));
    }

    /**
     * A job that outlives its prediction gets its estimate, then a minute, then 15, 30, 60 and so
     * on.
     */
    private static long corrected(long missed, long endByEstimate) {
      if (missed <= endByEstimate) {
        return missed < endByEstimate ? endByEstimate : missed + FIRST_EXTENSION;
      }
      return missed + (missed - endByEstimate - FIRST_EXTENSION) + SECOND_EXTENSION;
    }
  }
}
