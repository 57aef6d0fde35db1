package slotwise.agent.hpc;

import slotwise.env.cluster.FinishQueue;
import slotwise.env.cluster.Timeline;
import slotwise.env.hpc.EasyReservation;
import slotwise.env.hpc.JobHistory;
import slotwise.env.hpc.JobListener;
import slotwise.env.hpc.LogState;
import slotwise.env.hpc.QueueSearch;

/**
 * Replays a cluster's jobs under EASY backfilling, to learn how long they would have waited there.
 * It knows a run time only once the real job has finished, so it stays behind the present: it stops
 * where a job that it has started might end. All that it reports is therefore exactly what EASY
 * does.
 */
public final class ShadowEasy implements JobListener {
  private final LogState state;
  private final JobHistory real;
  private final JobHistory.Cursor events;
  private final LogState shadow;
  private final JobHistory replayed;
  private final QueueSearch queue = new QueueSearch(QueueSearch.Order.ARRIVAL, 1);
  private final EasyReservation reservation = new EasyReservation();

  // A job that runs here has really finished, or really runs, or really still waits.
  private final FinishQueue byFinish = new FinishQueue();
  private final FinishQueue byHeadStart = new FinishQueue(); // Its start here less its real start.
  private final FinishQueue byCancellation = new FinishQueue();
  private int reallyWaiting;
  private long longestWait;

  public ShadowEasy(LogState state) {
    this.state = state;
    real = state.history();
    events = real.new Cursor(this);
    shadow = state.newEmpty();
    replayed = shadow.history();
  }

  /** The longest wait under EASY, as far as it is certain by now. */
  public long longestWait() {
    events.catchUp(state.now());
    while (reallyWaiting == 0) {
      long nextSubmit =
          replayed.jobs() < real.jobs() ? real.submitTime(replayed.jobs()) : Timeline.NEVER;
      long next = Math.min(Math.min(nextSubmit, byFinish.next()), byCancellation.next());
      if (next >= knownUntil()) {
        break;
      }
      replaySecond(next);
    }
    return longestWait;
  }

  @Override
  public void reset() {
    shadow.reset(0);
    byFinish.clear();
    byHeadStart.clear();
    byCancellation.clear();
    reallyWaiting = 0;
    longestWait = 0;
  }

  @Override
  public void started(int job) {

    if (replayed.isRunning(job)) {
      reallyWaiting--;
      followRunning(job);
    }
  }

  @Override
  public void finished(int job) {
    if (replayed.isRunning(job)) {
      byFinish.add(job, replayed.startTime(job) + real.runTime(job));
    }
  }

  @Override
  public void cancelled(int job) {
    if (replayed.isRunning(job)) {
      reallyWaiting--;
      followCancelled(job);
    } else {
      byCancellation.add(job, real.finishTime(job));
    }
  }

  /** A job that started earlier here than it really did may also end that much before now. */
  private long knownUntil() {
    while (byHeadStart.next() != Timeline.NEVER && !real.isRunning(byHeadStart.peek())) {
      byHeadStart.poll();
    }
    return state.now() + Math.min(0, byHeadStart.next());
  }

  private void replaySecond(long time) {
    shadow.advanceTo(time);
    while (byFinish.next() == time) {
      shadow.finish(byFinish.poll());
    }
    while (replayed.jobs() < real.jobs() && real.submitTime(replayed.jobs()) == time) {
      shadow.submitLike(real, replayed.jobs());
    }
    if (shadow.oldest() != LogState.NONE) {
      longestWait = Math.max(longestWait, time - shadow.arrival(shadow.oldest()));
    }
    while (byCancellation.next() == time) {
      int job = byCancellation.poll();
      if (replayed.slot(job) != LogState.NONE) {
        shadow.cancel(job);
      }
    }
    for (int slot = nextToStart(); slot != LogState.NONE; slot = nextToStart()) {
      start(shadow.rank(slot));
    }
  }

  private int nextToStart() {
    if (!shadow.mayFitAny()) {
      return LogState.NONE;
    }
    if (shadow.fitsNow(shadow.oldest(), 0)) {
      return shadow.oldest();
    }
    reservation.makeFor(shadow, shadow.oldest());
    reservation.enforce(shadow);
    return queue.first(shadow, reservation);
  }

  private void start(int job) {
    shadow.start(job);
    if (real.slot(job) != LogState.NONE) {
      reallyWaiting++;
    } else if (real.isRunning(job)) {
      followRunning(job);
    } else if (real.wasCancelled(job)) {
      followCancelled(job);
    } else {
      finished(job);
    }
  }

  /** Its run time will never be known, so it runs for its estimate or until it is cancelled. */
  private void followCancelled(int job) {
    byFinish.add(job, Math.min(real.finishTime(job), replayed.expectedEnd(job)));
  }

  private void followRunning(int job) {
    long headStart = replayed.startTime(job) - real.startTime(job);
    if (headStart < 0) {
      byHeadStart.add(job, headStart);
    }
  }
}
