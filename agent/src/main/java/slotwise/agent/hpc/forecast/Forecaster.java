package slotwise.agent.hpc.forecast;

import java.util.Arrays;
import slotwise.agent.network.Activations;
import slotwise.agent.network.Network;
import slotwise.env.hpc.JobHistory;
import slotwise.env.hpc.JobListener;
import slotwise.env.hpc.LogState;
import slotwise.env.hpc.QueueGroup;
import slotwise.env.hpc.QueueSearch;
import slotwise.env.observe.Observations;

/**
 * Follows a cluster's events, and forecasts the run times of its waiting jobs. It gives the first
 * job of each kind a weight in the queue: the work that it is expected to do, over its urgency.
 */
public final class Forecaster implements JobListener {
  /** The first jobs of the kinds, lightest first. This order is Smith's rule. */
  public static final QueueSearch.Order LIGHTEST = (jobs, state) -> jobs.leastWeight();

  /**
   * A job is granted an urgency of at most this over its mean run time. Otherwise a user could have
   * long jobs go first by mixing them with like ones that end at once.
   */
  private static final float MOST_URGENT_SECONDS = 1_000;

  /** At most so many like jobs count as the parts of one. More are a job array. */
  private static final int MOST_PARTS = 8;

  /** Like jobs with this mean run time count half as one, since short ones harm nobody. */
  private static final float SHORT_PART_SECONDS = 600;

  private final LogState state;
  private final boolean resistsGaming;
  private final JobHistory jobs;
  private final JobKinds kinds;
  private final Network network;
  private final Activations activations;
  private final Observations inputs = new Observations();
  private JobKind[] asked = new JobKind[0];
  private long now;

  /**
   * The network is a {@link Predictor}'s. The caller passes on the state's events.
   *
   * @param resistsGaming whether urgency is capped, and like jobs count as {@link #parts}
   */
  public Forecaster(LogState state, Network network, boolean resistsGaming) {
    this.resistsGaming = resistsGaming;
    this.state = state;
    this.network = network;
    jobs = state.history();
    kinds = new JobKinds(jobs);
    activations = new Activations(network.architecture());
  }

  /** Whether one of the jobs is the first of its kind. Only those have a weight. */
  public static boolean holdsAFirst(QueueGroup jobs) {
    return jobs.leastWeight() < Float.POSITIVE_INFINITY;
  }

  public JobKind kind(int job) {
    return kinds.of(job);
  }

  /** The forecast for a job's kind as of now. The next event may change the object. */
  public RunForecast forecast(int job) {
    ask(job);
    if (inputs.rows() > 0) {
      answer();
    }
    return kinds.of(job).forecast;
  }

  /**
   * Into how many parts the job is taken to have been split. It counts as so many times its size,
   * so that splitting a job does not make it lighter.
   */
  public float parts(int job) {
    if (!resistsGaming) {
      return 1;
    }
    float meanRun = forecast(job).meanRun();
    int others = Math.min(kinds.of(job).batch, MOST_PARTS) - 1;
    return 1 + (float) others * meanRun / (meanRun + SHORT_PART_SECONDS);
  }

  /** The share of the cluster that the job's parts take together. */
  public float wholeShare(int job) {
    return Math.min(1, (float) jobs.share(job) * parts(job));
  }

  /** How many whole jobs of the job's kind wait. */
  public float wholeJobsWaiting(int job) {
    return Math.max(1, (float) kinds.of(job).waiting / parts(job));
  }

  /** Has the next {@link #forecast} renew this job's too, which costs less than one by one. */
  public void ask(int job) {
    JobKind kind = kinds.of(job);
    long time = kind.inputTime(now);
    if (kind.forecastVersion == kind.version() && kind.forecastTime == time) {
      return;
    }
    kind.forecastVersion = kind.version();
    kind.forecastTime = time;
    if (inputs.rows() == asked.length) {
      asked = Arrays.copyOf(asked, Observations.grown(asked.length));
    }
    asked[inputs.rows()] = kind;
    int at = inputs.addFeatureRow(JobKind.INPUTS);
    kind.write(inputs.features(), at, time);
  }

  @Override
  public void reset() {
    kinds.reset();
    now = 0;
  }

  @Override
  public void timePassed(double seconds) {
    now += (long) seconds;
  }

  @Override
  public void submitted(int job) {
    kinds.submitted(job);
    reweigh(kinds.of(job));
  }

  @Override
  public void started(int job) {
    kinds.started(job);
    giveWeight(kinds.of(job));
  }

  @Override
  public void finished(int job) {
    kinds.finished(job);
    reweigh(kinds.of(job));
  }

  @Override
  public void cancelled(int job) {
    kinds.cancelled(job);
    giveWeight(kinds.of(job));
  }

  private void answer() {
    network.forward(inputs, 0, activations);
    for (int row = 0; row < inputs.rows(); row++) {
      asked[row].forecast.set(activations.scores(), row * RunForecast.OUTPUTS);
      if (resistsGaming) {
        asked[row].forecast.capUrgency(MOST_URGENT_SECONDS);
      }
    }
    inputs.clear();
  }

  private void reweigh(JobKind kind) {
    if (kind.waiting > 0) {
      RunForecast forecast = forecast(kind.first);
      kind.weight = wholeShare(kind.first) * forecast.meanRun() / forecast.urgency();
      giveWeight(kind);
    }
  }

  private void giveWeight(JobKind kind) {
    if (kind.waiting > 0 && jobs.slot(kind.first) != LogState.NONE) {
      state.setWeight(jobs.slot(kind.first), kind.weight);
    }
  }
}
