package slotwise.agent.hpc;

import java.util.Arrays;
import slotwise.env.hpc.JobHistory;
import slotwise.env.hpc.JobListener;
import slotwise.env.hpc.LogState;
import slotwise.env.observe.Observations;

/**
 * The work done for earlier jobs while the oldest job has waited, in seconds of the whole cluster.
 * Any fair order makes the job wait so long.
 */
final class WorkAhead implements JobListener {
  private final LogState state;
  private final JobHistory jobs;
  private final JobHistory.Cursor events;
  private double[] workAtSubmission = new double[0];
  private double work;
  private double runningShare;
  private int earlierJobs;
  private double earlierWork;
  private double earlierShare;

  WorkAhead(LogState state) {
    this.state = state;
    jobs = state.history();
    events = jobs.new Cursor(this);
  }

  double seconds() {
    long now = state.now();
    events.catchUp(now);
    int oldest = state.rank(state.oldest());
    while (earlierJobs < oldest) {
      int job = earlierJobs++;
      long ran =
          jobs.wasCancelled(job) ? 0 : Math.min(jobs.finishTime(job), now) - jobs.startTime(job);
      earlierWork += jobs.share(job) * (double) ran;
      earlierShare += jobs.isRunning(job) ? jobs.share(job) : 0;
    }
    return earlierWork - workAtSubmission[oldest];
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
}
