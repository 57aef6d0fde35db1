package slotwise.agent.hpc;

import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import slotwise.env.hpc.EasyReservation;
import slotwise.env.hpc.JobHistory;
import slotwise.env.hpc.LogState;
import slotwise.env.hpc.QueueGroup;
import slotwise.env.observe.Observations;

/**
 * Gives the oldest waiting job a deadline, and passes only the jobs whose estimates let it keep
 * that. Until then the policy is free, so it can drain the cluster for a wide job when that is
 * cheap. The deadline stretches in a backlog, where even first come, first served would miss it.
 */
final class DeadlineGuard implements StarvationGuard {
  /** A backlog's deadline, as a multiple of the work done for earlier jobs. */
  private static final double BACKLOG_STRETCH = 1.4;

  /** For a while past the deadline, a job may still put the start back by a little. */
  private static final long GRACE_SECONDS = 6 * 3_600;

  private static final long SLACK_SECONDS = 2 * 3_600;

  private final long guardSeconds;
  private final EasyReservation earliest = new EasyReservation();
  private final EasyReservation promised = new EasyReservation();
  private final JobHistory jobs;

  // Work is in seconds of the whole cluster. The earlier jobs came before the oldest waiting one.
  private double[] workAtSubmission = new double[0];
  private double work;
  private double runningShare;
  private int earlierJobs;
  private double earlierWork;
  private double earlierShare;

  /** With 0 hours, every job that fits passes. */
  DeadlineGuard(int hours, JobHistory jobs) {
    guardSeconds = hours == 0 ? Long.MAX_VALUE / 2 : TimeUnit.HOURS.toSeconds(hours);
    this.jobs = jobs;
  }

  @Override
  public long update(LogState state) {
    int oldest = state.oldest();
    long waited = state.now() - state.arrival(oldest);
    long allowedWait =
        Math.max(
            guardSeconds, (long) (BACKLOG_STRETCH * workAhead(state.rank(oldest), state.now())));
    earliest.makeFor(state, oldest);
    long slack = waited < allowedWait + GRACE_SECONDS ? SLACK_SECONDS : 0;
    promised.makeFor(state, oldest, allowedWait - waited);
    promised.tolerate(earliest.secondsAway() + slack);
    return allowedWait;
  }

  @Override
  public EasyReservation earliest() {
    return earliest;
  }

  @Override
  public boolean mayPass(QueueGroup group, LogState state) {
    return promised.mayPass(group, state);
  }

  @Override
  public void reset() {
    work = 0;
    runningShare = 0;
    earlierJobs = 0;
    earlierWork = 0;
    earlierShare = 0;
  }

  @Override
  public void timePassed(double seconds) {
    work += runningShare * seconds;
    earlierWork += earlierShare * seconds;
  }

  @Override
  public void submitted(int job) {
    if (job == workAtSubmission.length) {
      workAtSubmission = Arrays.copyOf(workAtSubmission, Observations.grown(job));
    }
    workAtSubmission[job] = work;
  }

  @Override
  public void started(int job) {
    runningShare += jobs.share(job);
  }

  @Override
  public void finished(int job) {
    runningShare -= jobs.share(job);
    earlierShare -= job < earlierJobs ? jobs.share(job) : 0;
  }

  /**
   * The work done for earlier jobs while the oldest waited: any fair order makes it wait so long.
   */
  private double workAhead(int oldest, long now) {
    while (earlierJobs < oldest) {
      int job = earlierJobs++;
      long ran = Math.min(jobs.finishTime(job), now) - jobs.startTime(job);
      earlierWork += jobs.share(job) * (double) ran;
      earlierShare += jobs.isRunning(job) ? jobs.share(job) : 0;
    }
    return earlierWork - workAtSubmission[oldest];
  }
}
