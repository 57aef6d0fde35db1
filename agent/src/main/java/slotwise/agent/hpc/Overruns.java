package slotwise.agent.hpc;

import slotwise.env.cluster.FinishQueue;
import slotwise.env.hpc.JobHistory;
import slotwise.env.hpc.JobListener;
import slotwise.env.hpc.LogState;

/**
 * Doubles the expected run time of a job without an estimate whenever it outlives that. Half of
 * them do, and a reservation that expected each to end at any moment would keep the cluster idle
 * for long.
 */
public final class Overruns implements JobListener {
  private final LogState state;
  private final JobHistory jobs;
  private final JobHistory.Cursor events;
  private final FinishQueue byExpectedEnd = new FinishQueue();

  public Overruns(LogState state) {
    this.state = state;
    jobs = state.history();
    events = jobs.new Cursor(this);
  }

  /** Returns whether any job's expected end has moved. */
  public boolean correct() {
    if (!jobs.lacksEstimates()) {
      return false;
    }
    boolean hasMoved = false;
    events.catchUp(state.now());
    while (byExpectedEnd.next() <= state.now()) {
      int job = byExpectedEnd.poll();
      if (jobs.isRunning(job)) {
        long end = jobs.expectedEnd(job);
        while (end <= state.now()) {
          end += Math.max(1, end - jobs.startTime(job));
        }
        state.expectEnd(job, end);
        byExpectedEnd.add(job, end);
        hasMoved = true;
      }
    }
    return hasMoved;
  }

  @Override
  public void reset() {
    byExpectedEnd.clear();
  }

  @Override
  public void started(int job) {
    if (!jobs.hasEstimate(job)) {
      byExpectedEnd.add(job, jobs.expectedEnd(job));
    }
  }
}
