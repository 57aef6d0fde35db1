package slotwise.agent.hpc.scorer;

import static slotwise.agent.hpc.forecast.Scales.log2;

import slotwise.agent.hpc.DeadlineGuard;
import slotwise.agent.hpc.JobQuantities;
import slotwise.agent.hpc.forecast.JobKind;
import slotwise.agent.hpc.forecast.RunForecast;
import slotwise.agent.hpc.forecast.Scales;
import slotwise.env.hpc.EasyReservation;
import slotwise.env.hpc.LogState;
import slotwise.env.observe.Observations;
import slotwise.env.observe.Quantities;

/** Encodes a job that may start now as a row of a {@link ForecastLayout}. */
final class ForecastFeatures {

  private static final int IS_JOB = 0;
  private static final int LOG_SHARE = 1;
  private static final int LOG_URGENCY = 2;
  private static final int LOG_MEAN_RUN = 3;

  /** The bin of a forecast that ends at five minutes. */
  private static final int BRIEF = 5;

  private static final float LONGEST_SHOWN_WAIT = 1.5f;
  private static final float SCARCE_SHARE = 0.03f;
  private static final float WIDE_SHARE = 0.2f;
  private static final float LEAST_SHARE = 0.005f;
  private static final float LOG_OF_2 = 0.6931472f;

  /** Keeps a quotient finite before anything has arrived, in urgency a second. */
  private static final float LEAST_RATE = 1e-6f;

  final int width;
  private final boolean isRevised;
  private final LogState state;
  private final Outlook outlook;
  private final DeadlineGuard guard;
  private final EasyReservation forBlocked = new EasyReservation();

  // What a decision's rows share.
  private int blockedSlot;
  private int lightestSlot;
  private float queueLength;
  private float backlog;
  private float surge;
  private float busyHours;
  private float freedSoon;
  private float blockedUrgency; // 0 if every job fits.
  private float blockedStartsIn;
  private float blockedDelayPerShare;
  private float oldestWait;
  private float lately;
  private float usually;

  ForecastFeatures(LogState state, Outlook outlook, DeadlineGuard guard, boolean isRevised) {
    width = width(isRevised);
    this.isRevised = isRevised;
    this.state = state;
    this.outlook = outlook;
    this.guard = guard;
  }

  static int width(boolean isRevised) {
    return isRevised ? 48 : 40;
  }

  /** Weights that start whatever fits, the least work for its urgency first. */
  static float[] startingRule(int width) {
    float[] weights = new float[width];
    weights[IS_JOB] = 1.6f;
    weights[LOG_SHARE] = -0.4f;
    weights[LOG_URGENCY] = 0.4f;
    weights[LOG_MEAN_RUN] = -0.4f;
    return weights;
  }

  /**
   * Begins a decision.
   *
   * @param lightest the slot of the lightest job that may start
   * @param blocked the slot of the lightest job that does not fit, if there is one
   */
  void begin(int lightest, int blocked) {
    long now = state.now();
    lightestSlot = lightest;
    blockedSlot = blocked;
    blockedUrgency = 0;
    if (blocked != LogState.NONE) {
      watch(blocked);
    }
    oldestWait = shownWait(state.oldest());
    lately = outlook.arrivals.lately(now, 1) + LEAST_RATE;
    usually = outlook.arrivals.usually(now, 1) + LEAST_RATE;
    queueLength = log2((float) state.filledSlots()) / 4 - 1;
    backlog = log2(1 + 8 * (float) outlook.queuedWork / (float) guard.allowedWait()) / 2 - 0.5f;
    freedSoon = 2 * (float) (outlook.freedSoon / (outlook.freedSoon + SCARCE_SHARE)) - 1;
    surge = 2 * (lately - usually) / (lately + usually);
    busyHours = 1.5f * (outlook.arrivals.hoursAhead(now) - 1);
  }

  /** Each feature is scaled to lie between about -2 and 2. */
  void addJob(int slot, Observations out) {
    int job = state.rank(slot);
    JobKind kind = outlook.forecaster.kind(job);
    RunForecast forecast = outlook.forecaster.forecast(job);
    long now = state.now();
    float share = outlook.forecaster.wholeShare(job);
    float room = state.freeShareAfter(slot);
    float scarcity = 2 * SCARCE_SHARE / (SCARCE_SHARE + room);
    float meanRun = Scales.duration(forecast.meanRun());
    float waited = shownWait(slot);

    // Arrivals that would fit now but not beside this job wait until its share is free again.
    float secondsHeld = share / ((float) outlook.releaseRate + share / forecast.meanRun());
    float usuallyFitting = outlook.arrivals.usually(now, room);
    float usuallyShutOut =
        outlook.arrivals.usually(now, Math.min(1, room + share)) - usuallyFitting;
    float latelyFitting = outlook.arrivals.lately(now, room);
    float latelyShutOut = outlook.arrivals.lately(now, Math.min(1, room + share)) - latelyFitting;

    float delaysOldest = slot == state.oldest() ? 0 : overrun(guard.earliest(), slot, forecast);
    float delaysBlocked = blockedUrgency == 0 ? 0 : delayToBlocked(share, forecast);

    out.addAction(state.action(slot, 0));
    int at = out.addFeatureRow(width);
    float[] row = out.features();
    row[at + IS_JOB] = 1;
    row[at + LOG_SHARE] = log2(share) / 4 + 1.25f;
    row[at + LOG_URGENCY] = log2(forecast.urgency()) / 4 + 1.5f;
    row[at + LOG_MEAN_RUN] = meanRun;
    row[at + 4] = 2 * forecast.credit() * forecast.chanceOfEndingBy(BRIEF) - 0.5f;
    row[at + 5] = Scales.duration((float) state.estimate(slot)) - 0.5f;
    row[at + 6] = 2 * share;
    row[at + 7] = 2 * Scales.elapsed((float) (now - state.arrival(slot))) - 1;
    row[at + 8] = 2 * waited;
    row[at + 9] = slot == state.oldest() ? oldestWait : 0;
    row[at + 10] = 2 * room;
    row[at + 11] = scarcity - 1;
    row[at + 12] = scarcity * meanRun;
    row[at + 13] = 1 - 2 * usuallyFitting / usually;
    row[at + 14] = 1 - 2 * latelyFitting / (lately + usually);
    row[at + 15] = Scales.duration(secondsHeld) + 0.5f;
    row[at + 16] = log2(1 + usuallyShutOut * secondsHeld / forecast.urgency()) / 4;
    row[at + 17] = log2(1 + latelyShutOut * secondsHeld / forecast.urgency()) / 4;
    row[at + 18] = Scales.elapsed(delaysOldest);
    row[at + 19] = 2 * Scales.elapsed(delaysOldest) * oldestWait * oldestWait;
    row[at + 20] = Scales.elapsed(delaysBlocked);
    row[at + 21] =
        log2(1 + blockedUrgency * delaysBlocked / (forecast.urgency() * (blockedStartsIn + 300)))
            / 4;
    row[at + 22] = log2(outlook.forecaster.wholeJobsWaiting(job)) / 3;
    row[at + 23] = log2(1 + (float) kind.running()) / 3;
    row[at + 24] = 1 - 2 * kind.familiarity();
    row[at + 25] = freedSoon;
    row[at + 26] = busyHours * scarcity / 2;
    row[at + 27] = queueLength;
    row[at + 28] = backlog;
    row[at + 29] = 2 * oldestWait - 1;
    row[at + 30] = surge;
    row[at + 31] = busyHours;
    // Products that say what filling the cluster costs. Evolution would take long to find them.
    float uncovered = 1 - usuallyFitting / usually;
    row[at + 32] = 2 * uncovered * meanRun;
    row[at + 33] = 2 * uncovered * busyHours;
    row[at + 34] = 2 * WIDE_SHARE / (WIDE_SHARE + room) * meanRun;
    row[at + 35] = 4 * share * busyHours;
    row[at + 36] = scarcity * backlog;
    row[at + 37] = scarcity * freedSoon / 2;
    row[at + 38] = scarcity * row[at + LOG_URGENCY] / 2;
    row[at + 39] = scarcity * surge / 2;
    if (isRevised) {
      float age = Scales.elapsed((float) (now - state.arrival(slot)));
      row[at + 40] = scarcity * log2(3_600 * usually + 0.01f) / 4;
      row[at + 41] = scarcity * oldestWait;
      row[at + 42] = 2 * room / (room + LEAST_SHARE) - 1;
      row[at + 43] = age * age * row[at + LOG_URGENCY];
      row[at + 44] = guard.isCrossedBy(slot) ? 1 : 0;
      compareWithOthers(slot, forecast, row, at + 45);
    }
    Quantities quantities = out.quantities();
    if (quantities != null) {
      describe(slot, quantities);
    }
  }

  /** Three features that set the job against the lightest that may start, and the blocked one. */
  private void compareWithOthers(int slot, RunForecast forecast, float[] row, int at) {
    row[at] = (logWeight(slot) - logWeight(lightestSlot)) / 6;
    row[at + 1] = 0;
    row[at + 2] = 0;
    if (blockedSlot != LogState.NONE) {
      float harm = blockedUrgency * overrun(forBlocked, slot, forecast);
      float costOfWaiting = forecast.urgency() * (float) (forBlocked.secondsAway() + 300);
      row[at + 1] = (logWeight(blockedSlot) - logWeight(slot)) / 8;
      row[at + 2] = log2(1 + harm / costOfWaiting) / 4;
    }
  }

  private float logWeight(int slot) {
    return log2(state.job(slot).leastWeight());
  }

  /** An ONNX model works out the same row from these, by the formulas of its logs.txt. */
  private void describe(int slot, Quantities to) {
    long now = state.now();
    JobKind kind = outlook.forecaster.kind(state.rank(slot));
    Arrivals arrivals = outlook.arrivals;
    float room = state.freeShareAfter(slot);
    float roomNow = Math.min(1, room + outlook.forecaster.wholeShare(state.rank(slot)));
    JobQuantities.describe(state, slot, guard, to);
    kind.describe(now, to);
    to.put("kind.waiting", kind.waiting())
        .put("kind.running", kind.running())
        .put("kind.weight", state.job(slot).leastWeight())
        .put("lightest.weight", state.job(lightestSlot).leastWeight())
        .put("oldest.promisedIn", guard.untilPromised())
        .put("crosses", guard.isCrossedBy(slot))
        .put("lately.all", arrivals.lately(now, 1))
        .put("lately.fitting", arrivals.lately(now, room))
        .put("lately.shutOut", arrivals.lately(now, roomNow) - arrivals.lately(now, room))
        .put("usually.all", arrivals.usually(now, 1))
        .put("usually.fitting", arrivals.usually(now, room))
        .put("usually.shutOut", arrivals.usually(now, roomNow) - arrivals.usually(now, room))
        .put("hoursAhead", arrivals.hoursAhead(now))
        .put("queuedWork", outlook.queuedWork)
        .put("releaseRate", outlook.releaseRate)
        .put("shareEndingSoon", outlook.freedSoon);
    if (blockedSlot != LogState.NONE) {
      int job = state.rank(blockedSlot);
      to.put("blocked.urgency", outlook.forecaster.forecast(job).urgency())
          .put("blocked.waiting", outlook.forecaster.kind(job).waiting())
          .put("blocked.meanRun", outlook.forecaster.forecast(job).meanRun())
          .put("blocked.batch", outlook.forecaster.kind(job).batch())
          .put("blocked.weight", state.job(blockedSlot).leastWeight())
          .put("delaysBlocked", forBlocked.isDelayedBy(state.job(slot)))
          .put("blocked.share", state.history().share(job))
          .put("blocked.freeShare", state.freeShareAfter(blockedSlot))
          .put("blocked.startsIn", forBlocked.secondsAway());
    }
  }

  /**
   * Works out when a job that does not fit could start if no other did, taking the busy share of
   * the cluster to decay at the rate that the forecasts give.
   */
  private void watch(int blocked) {
    int job = state.rank(blocked);
    blockedUrgency =
        outlook.forecaster.forecast(job).urgency() * outlook.forecaster.wholeJobsWaiting(job);
    float mayStayBusy = Math.max(LEAST_SHARE, 1 - (float) state.history().share(job));
    float busy = mayStayBusy + Math.max(LEAST_SHARE, -state.freeShareAfter(blocked));
    float meanLife = busy / ((float) outlook.releaseRate + Float.MIN_NORMAL);
    forBlocked.makeFor(state, blocked);
    blockedStartsIn =
        Math.min((float) forBlocked.secondsAway(), meanLife * LOG_OF_2 * log2(busy / mayStayBusy));
    blockedDelayPerShare = meanLife / mayStayBusy;
  }

  /** The seconds by which a job that starts now is expected to put back that start. */
  private float delayToBlocked(float share, RunForecast forecast) {
    float overrun = forecast.overrun(blockedStartsIn);
    float toMakeUpForIt = share * blockedDelayPerShare;
    return overrun / (1 + overrun / toMakeUpForIt);
  }

  /** The job's wait as a share of the deadline. */
  private float shownWait(int slot) {
    return Math.min(
        LONGEST_SHOWN_WAIT,
        (float) (state.now() - state.arrival(slot)) / (float) guard.allowedWait());
  }

  /** The seconds by which the job is expected to put back a reserved start. */
  private float overrun(EasyReservation reservation, int slot, RunForecast forecast) {
    return reservation.isDelayedBy(state.job(slot))
        ? forecast.overrun((float) reservation.secondsAway())
        : 0;
  }
}
