package slotwise.env.cluster;

import java.util.Arrays;
import slotwise.env.Environment;
import slotwise.env.observe.Observations;
import slotwise.env.observe.Observer;

/**
 * Writes {@link LogLayout} rows: the oldest job if it fits, then the lightest others that the guard
 * passes, then a row of zeros for moving on where that is legal.
 */
final class LogObserver implements Observer<ClusterState> {
  static final int WIDTH = 24;

  private static final int SHORTLIST = 12;
  private static final int IS_JOB = 0;
  private static final int LOG_SHARE = 2;
  private static final int LOG_URGENCY = 4;
  private static final int LOG_MEAN_RUN = 6;
  private static final float LONGEST_SHOWN_WAIT = 1.5f;
  private static final float SCARCE_SHARE = 0.03f;

  /** Smith's rule on the forecast at a job's arrival: its work over what its waiting costs. */
  private static final QueueSearch.Order LIGHTEST = (jobs, state) -> jobs.leastBurden;

  private static final QueueSearch.Filter BLOCKED =
      (jobs, state) -> !jobs.allFitIn(state.log().free());

  private final StarvationGuard guard;
  private final QueueSearch shortlist = new QueueSearch(LIGHTEST, SHORTLIST);
  private final QueueSearch lightest = new QueueSearch(LIGHTEST, 1);
  private final EasyReservation forBlocked = new EasyReservation();
  private final RunHistory.Forecast forecast = new RunHistory.Forecast();
  private float blockedUrgency; // Of the lightest job that does not fit, or 0 if all do.

  LogObserver(int guardHours) {
    guard = new StarvationGuard(guardHours);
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

  @Override
  public boolean observe(ClusterState state, Observations out) {
    LogState log = state.log();
    QueueGroup all = log.waiting().root();
    if (all == null || !all.mayFitIn(log.free())) {
      return false;
    }
    guard.update(state);
    int oldest = log.oldest();
    boolean oldestFits = state.fitsNow(oldest, 0);
    int listed = shortlist.find(state, guard);
    if (listed == 0 && !oldestFits) {
      return false;
    }
    findBlocked(state);
    if (oldestFits) {
      addJob(state, oldest, out);
    }
    for (int i = 0; i < listed; i++) {
      if (shortlist.slot(i) != oldest && !repeatsAKind(log, i)) {
        addJob(state, shortlist.slot(i), out);
      }
    }
    if (state.mayMoveOn() && !(oldestFits && guard.isDue())) {
      out.addAction(Environment.MOVE_ON);
      int at = out.addFeatureRow(WIDTH);
      Arrays.fill(out.features(), at, at + WIDTH, 0f);
    }
    return true;
  }

  @SuppressWarnings("ReferenceEquality") // There is one instance for each kind.
  private boolean repeatsAKind(LogState log, int index) {
    return index > 0 && log.kind(shortlist.slot(index)) == log.kind(shortlist.slot(index - 1));
  }

  private void findBlocked(ClusterState state) {
    int blocked = lightest.first(state, BLOCKED);
    blockedUrgency = 0;
    if (blocked != QueueSearch.NONE) {
      forBlocked.makeFor(state, blocked);
      RunHistory.forecast(state.log().kind(blocked), state.duration(blocked), forecast);
      blockedUrgency = forecast.urgency;
    }
  }

  /** Each feature is scaled to lie between about -2 and 2. */
  private void addJob(ClusterState state, int slot, Observations out) {
    LogState log = state.log();
    QueueGroup job = log.waiting().job(slot);
    RunHistory.Group kind = log.kind(slot);
    RunHistory.forecast(kind, state.duration(slot), forecast);
    long now = state.now();
    long waited = now - state.arrival(slot);
    float share = (float) (job.leastWidth / state.capacity(0, 0));
    float logMeanRun = (log2(forecast.run) - 11) / 4;
    float roomLeft = roomLeft(state, slot);
    float scarcity = 2 * SCARCE_SHARE / (SCARCE_SHARE + roomLeft) - 1;
    float oldestWait = shown(now - state.arrival(log.oldest()));
    float delaysOldest = slot == log.oldest() ? 0 : delay(guard.earliest(), job);
    float delaysBlocked = blockedUrgency == 0 ? 0 : delay(forBlocked, job);

    out.addAction(state.action(slot, 0));
    int at = out.addFeatureRow(WIDTH);
    float[] row = out.features();
    row[at + IS_JOB] = 1;
    row[at + 1] = (log2((float) state.duration(slot)) - 12) / 4;
    row[at + LOG_SHARE] = log2(share) / 3 + 1.5f;
    row[at + 3] = 2 * share;
    row[at + LOG_URGENCY] = log2(forecast.urgency) / 3 + 2;
    row[at + 5] = (forecast.logRun - 10) / 4;
    row[at + LOG_MEAN_RUN] = logMeanRun;
    row[at + 7] = kind.finished == 0 ? 0 : (kind.lastLogRun - forecast.logRun) / 4;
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
    row[at + 18] =
        kind.user().finished == 0 ? 0 : 900 / (900 + (float) (now - kind.user().lastFinish));
    row[at + 19] = log2((float) state.filledSlots()) / 4 - 1;
    row[at + 20] = 2 * (float) log.busyness() - 1;
    row[at + 21] = oldestWait;
    row[at + 22] = log2(1 + (float) log.queuedWork() / 3_600) / 4;
    row[at + 23] = scarcity * logMeanRun;
  }

  private float shown(long wait) {
    return Math.min(LONGEST_SHOWN_WAIT, guard.shareOfAllowed(wait));
  }

  /** From 0 to 1: how likely the job just forecast is to be in the way of that start. */
  private float delay(EasyReservation reservation, QueueGroup job) {
    return reservation.isDelayedBy(job)
        ? forecast.run / (forecast.run + (float) reservation.secondsAway() + 1)
        : 0;
  }

  /** The least share that would stay free of any resource that the job uses. */
  private static float roomLeft(ClusterState state, int slot) {
    float least = 1;
    for (int r = 0; r < state.resources(); r++) {
      if (state.demand(slot, r) > 0) {
        least =
            Math.min(
                least,
                (state.freeNow(0, r) - state.demand(slot, r)) / (float) state.capacity(0, r));
      }
    }
    return least;
  }

  private static float log2(float positive) {
    return RunHistory.log2(positive);
  }
}
