package slotwise.agent.hpc;

import static slotwise.agent.hpc.RunHistory.log2;

import java.util.List;
import slotwise.agent.hpc.RunTimePredictor.Prediction;
import slotwise.env.hpc.EasyReservation;
import slotwise.env.hpc.LogState;
import slotwise.env.hpc.QueueGroup;
import slotwise.env.observe.Observations;
import slotwise.env.observe.Quantities;

/** Encodes a job that may start now as a row of a {@link LogLayout}. */
final class LogFeatures {
  static final int WIDTH = 24;

  private static final int IS_JOB = 0;
  private static final int LOG_SHARE = 2;
  private static final int LOG_URGENCY = 4;
  private static final int LOG_MEAN_RUN = 6;
  private static final float LONGEST_SHOWN_WAIT = 1.5f;
  private static final float SCARCE_SHARE = 0.03f;

  private static final List<String> GROUP_NAMES = List.of("similar", "user", "limit", "kind");

  private final LogState state;
  private final RunTimePredictor predictor;
  private final QueueLoad load;
  private final Prediction forecast = new Prediction();
  private final DeadlineGuard guard;
  private final EasyReservation forBlocked = new EasyReservation();
  private float blockedUrgency; // 0 if every job fits.

  LogFeatures(LogState state, RunTimePredictor predictor, QueueLoad load, DeadlineGuard guard) {
    this.state = state;
    this.predictor = predictor;
    this.load = load;
    this.guard = guard;
  }

  /** Weights that start whatever fits, urgent, short and narrow jobs first. */
  static float[] prior() {
    float[] weights = new float[WIDTH];
    weights[IS_JOB] = 2;
    weights[LOG_SHARE] = -0.4f;
    weights[LOG_URGENCY] = 0.5f;
    weights[LOG_MEAN_RUN] = -0.5f;
    return weights;
  }

  /**
   * Sets what a decision's rows share.
   *
   * @param blocked the slot of the lightest job that does not fit, if there is one
   */
  void begin(int blocked) {
    blockedUrgency = 0;
    if (blocked != LogState.NONE) {
      forBlocked.makeFor(state, blocked);
      predictor.predict(state.rank(blocked), forecast);
      blockedUrgency = forecast.urgency;
    }
  }

  /** Each feature is scaled to lie between about -2 and 2. */
  void addJob(int slot, Observations out) {
    QueueGroup job = state.job(slot);
    JobGroup kind = predictor.kind(state.rank(slot));
    JobGroup user = kind.levels[JobGroup.USER_LEVEL];
    predictor.predict(state.rank(slot), forecast);
    long now = state.now();
    long waited = now - state.arrival(slot);
    float share = (float) (job.leastWidth() / state.capacity(0, 0));
    float logMeanRun = (log2(forecast.run) - 11) / 4;
    float roomLeft = state.freeShareAfter(slot);
    float scarcity = 2 * SCARCE_SHARE / (SCARCE_SHARE + roomLeft) - 1;
    float oldestWait = shown(now - state.arrival(state.oldest()));
    float delaysOldest = slot == state.oldest() ? 0 : delay(guard.earliest(), job);
    float delaysBlocked = blockedUrgency == 0 ? 0 : delay(forBlocked, job);

    out.addAction(state.action(slot, 0));
    int at = out.addFeatureRow(WIDTH);
    float[] row = out.features();
    row[at + IS_JOB] = 1;
    row[at + 1] = (log2((float) state.estimate(slot)) - 12) / 4;
    row[at + LOG_SHARE] = log2(share) / 3 + 1.5f;
    row[at + 3] = 2 * share;
    row[at + LOG_URGENCY] = log2(forecast.urgency) / 3 + 2;
    row[at + 5] = (forecast.logRun - 10) / 4;
    row[at + LOG_MEAN_RUN] = logMeanRun;
    row[at + 7] = kind.finished == 0 ? 0 : (log2(kind.lastRun) - forecast.logRun) / 4;
    row[at + 8] = 1f / (1 + kind.finished);
    row[at + 9] = log2(1 + (float) waited / 60) / 5 - 0.5f;
    row[at + 10] = shown(waited);
    row[at + 11] = 2 * roomLeft;
    row[at + 12] = scarcity;
    row[at + 13] = delaysOldest;
    row[at + 14] = 2 * delaysOldest * oldestWait;
    row[at + 15] = delaysBlocked;
    row[at + 16] =
        delaysBlocked == 0 ? 0 : delaysBlocked * log2(blockedUrgency / forecast.urgency) / 4;
    row[at + 17] = kind.running == 0 ? 0 : log2(1 + (float) (now - kind.runningSince) / 30) / 8;
    row[at + 18] = user.finished == 0 ? 0 : 900 / (900 + (float) (now - user.lastFinish));
    row[at + 19] = log2((float) state.filledSlots()) / 4 - 1;
    row[at + 20] = 2 * (float) load.busyness() - 1;
    row[at + 21] = oldestWait;
    row[at + 22] = log2(1 + (float) load.queuedWork() / 3_600) / 4;
    row[at + 23] = scarcity * logMeanRun;
    Quantities quantities = out.quantities();
    if (quantities != null) {
      describe(slot, kind, quantities);
    }
  }

  /** An ONNX model works out the same row from these, by the formulas of its logs.txt. */
  private void describe(int slot, JobGroup kind, Quantities to) {
    JobQuantities.describe(state, slot, guard, to);
    load.describe(to);
    for (int level = 0; level < JobGroup.LEVELS; level++) {
      JobGroup group = kind.levels[level];
      String name = GROUP_NAMES.get(level);
      to.put(name + ".finished", group.finished)
          .put(name + ".urgency", group.urgency)
          .put(name + ".meanLogRun", group.logRun)
          .put(name + ".meanRun", group.run);
    }
    JobGroup user = kind.levels[JobGroup.USER_LEVEL];
    to.put("kind.lastRun", kind.finished == 0 ? 0 : kind.lastRun)
        .put("kind.runningFor", kind.running == 0 ? 0 : state.now() - kind.runningSince)
        .put("user.sinceFinish", user.finished == 0 ? 0 : state.now() - user.lastFinish);
    if (blockedUrgency > 0) {
      to.put("blocked.urgency", blockedUrgency)
          .put("blocked.startsIn", forBlocked.secondsAway())
          .put("delaysBlocked", forBlocked.isDelayedBy(state.job(slot)));
    }
  }

  private float shown(long wait) {
    return Math.min(LONGEST_SHOWN_WAIT, (float) wait / (float) guard.allowedWait());
  }

  /** From 0 to 1: how likely the job just forecast is to be in the way of that start. */
  private float delay(EasyReservation reservation, QueueGroup job) {
    return reservation.isDelayedBy(job)
        ? forecast.run / (forecast.run + (float) reservation.secondsAway() + 1)
        : 0;
  }
}
