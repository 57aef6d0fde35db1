package slotwise.agent.hpc;

import java.util.Arrays;
import slotwise.agent.hpc.RunTimePredictor.Prediction;
import slotwise.env.hpc.JobListener;
import slotwise.env.hpc.LogState;
import slotwise.env.observe.Observations;
import slotwise.env.observe.Quantities;

/** How fast jobs arrive, and how much work waits by the prediction made at each submission. */
final class QueueLoad implements JobListener {
  private static final double HOUR = 3_600;
  private static final double TWO_DAYS = 48 * HOUR;

  private final LogState state;
  private final RunTimePredictor predictor;
  private final Prediction prediction = new Prediction();
  private double[] work = new double[0]; // By job, in seconds of the whole cluster.
  private double queuedWork;
  private double arrivalsInHour;
  private double arrivalsInTwoDays;

  QueueLoad(LogState state, RunTimePredictor predictor) {
    this.state = state;
    this.predictor = predictor;
  }

  double queuedWork() {
    return queuedWork;
  }

  void describe(Quantities to) {
    to.put("queuedWork", queuedWork)
        .put("arrivalsInHour", arrivalsInHour)
        .put("arrivalsInTwoDays", arrivalsInTwoDays);
  }

  /** From 0 to 1, and one half if jobs came as fast in the last hour as in the last two days. */
  double busyness() {
    double recent = arrivalsInHour * (TWO_DAYS / HOUR);
    return recent / (recent + arrivalsInTwoDays + Float.MIN_NORMAL);
  }

  @Override
  public void reset() {
    queuedWork = 0;
    arrivalsInHour = 0;
    arrivalsInTwoDays = 0;
  }

  @Override
  public void timePassed(double seconds) {
    arrivalsInHour /= 1 + seconds / HOUR;
    arrivalsInTwoDays /= 1 + seconds / TWO_DAYS;
  }

  /** Also weighs the job by Smith's rule: its work over what its waiting costs. */
  @Override
  public void submitted(int job) {
    if (job == work.length) {
      work = Arrays.copyOf(work, Observations.grown(job));
    }
    predictor.predict(job, prediction);
    work[job] = state.history().share(job) * prediction.run;
    queuedWork += work[job];
    arrivalsInHour++;
    arrivalsInTwoDays++;
    int slot = state.history().slot(job);
    if (slot != LogState.NONE) {
      state.setWeight(slot, (float) (work[job] / prediction.urgency));
    }
  }

  @Override
  public void started(int job) {
    queuedWork = Math.max(0, queuedWork - work[job]);
  }

  @Override
  public void cancelled(int job) {
    started(job);
  }
}
