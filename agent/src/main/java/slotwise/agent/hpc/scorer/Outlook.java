package slotwise.agent.hpc.scorer;

import java.util.Arrays;
import slotwise.agent.hpc.forecast.Forecaster;
import slotwise.agent.hpc.forecast.RunForecast;
import slotwise.env.cluster.FinishQueue;
import slotwise.env.hpc.JobHistory;
import slotwise.env.hpc.JobListener;
import slotwise.env.hpc.LogState;
import slotwise.env.observe.Observations;

/** What the forecasts say of a whole cluster: the work that waits, arrives and is about to end. */
final class Outlook implements JobListener {
  /** The bin of a forecast that ends at 20 minutes. */
  private static final int SOON = 7;

  final Forecaster forecaster;
  final Arrivals arrivals = new Arrivals();

  /** In seconds of the whole cluster, by the forecast at each job's submission. */
  double queuedWork;

  /** The share of the cluster that the running jobs are expected to free in a second. */
  double releaseRate;

  /** The share that is held by jobs which started lately, and are expected to end soon. */
  double freedSoon;

  private final JobHistory jobs;
  private final FinishQueue noLongerSoon = new FinishQueue();
  private float[] part = new float[0]; // A job's part of queuedWork, and then of releaseRate.
  private float[] partSoon = new float[0];
  private long now;

  Outlook(LogState state, Forecaster forecaster) {
    jobs = state.history();
    this.forecaster = forecaster;
  }

  @Override
  public void reset() {
    forecaster.reset();
    arrivals.reset();
    noLongerSoon.clear();
    queuedWork = 0;
    releaseRate = 0;
    freedSoon = 0;
    now = 0;
  }

  @Override
  public void timePassed(double seconds) {
    forecaster.timePassed(seconds);
    now += (long) seconds;
    while (noLongerSoon.next() <= now) {
      dropSoon(noLongerSoon.poll());
    }
  }

  @Override
  public void submitted(int job) {
    if (job == part.length) {
      part = Arrays.copyOf(part, Observations.grown(job));
      partSoon = Arrays.copyOf(partSoon, part.length);
    }
    forecaster.submitted(job);
    RunForecast forecast = forecaster.forecast(job);
    float share = (float) jobs.share(job);
    arrivals.add(now, share, forecast.urgency());
    part[job] = share * forecast.meanRun();
    queuedWork += part[job];
  }

  @Override
  public void started(int job) {
    RunForecast forecast = forecaster.forecast(job);
    float share = (float) jobs.share(job);
    queuedWork = Math.max(0, queuedWork - part[job]);
    part[job] = share / forecast.meanRun();
    releaseRate += part[job];
    partSoon[job] = share * forecast.chanceOfEndingBy(SOON);
    freedSoon += partSoon[job];
    noLongerSoon.add(job, now + RunForecast.edge(SOON));
    forecaster.started(job);
  }

  @Override
  public void finished(int job) {
    forecaster.finished(job);
    releaseRate = Math.max(0, releaseRate - part[job]);
    dropSoon(job);
  }

  @Override
  public void cancelled(int job) {
    queuedWork = Math.max(0, queuedWork - part[job]);
    forecaster.cancelled(job);
  }

  private void dropSoon(int job) {
    freedSoon = Math.max(0, freedSoon - partSoon[job]);
    partSoon[job] = 0;
  }
}
