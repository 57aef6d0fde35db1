package slotwise.agent.hpc.forecast;

import slotwise.agent.hpc.DeadlineGuard;
import slotwise.env.hpc.LogState;
import slotwise.env.hpc.QueueGroup;
import slotwise.env.hpc.QueueSearch;

/**
 * Passes the jobs that the guard does, and also those that are likely to end long before their
 * estimates. Such a job may use up the head start that the oldest job was given, and no more.
 */
public final class Crossing implements QueueSearch.Filter {
  private final DeadlineGuard guard;
  private final Forecaster forecaster;

  public Crossing(DeadlineGuard guard, Forecaster forecaster) {
    this.guard = guard;
    this.forecaster = forecaster;
  }

  @Override
  public boolean mayPass(QueueGroup jobs, LogState state) {
    return guard.mayPass(jobs, state)
        || (guard.mayEndInTime(jobs)
            && (jobs.onlySlot() == LogState.NONE || isWorthIt(state.rank(jobs.onlySlot()))));
  }

  /** The more urgent a job is, the longer it may be expected to keep the oldest one waiting. */
  private boolean isWorthIt(int job) {
    RunForecast forecast = forecaster.forecast(job);
    return forecast.overrun((float) guard.untilPromised())
        <= forecast.urgency() * (float) guard.allowedWait();
  }
}
