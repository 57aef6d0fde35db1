package slotwise.agent.hpc;

import java.util.Arrays;
import slotwise.env.Environment;
import slotwise.env.hpc.JobHistory;
import slotwise.env.hpc.JobListener;
import slotwise.env.hpc.LogState;
import slotwise.env.hpc.QueueSearch;
import slotwise.env.observe.Observations;

/**
 * A log policy's view of one cluster. It keeps the predictor and the guard up to date, and offers
 * the network the oldest job if it fits, then the lightest others that the guard passes, then a row
 * of zeros for moving on where that is legal.
 */
final class LogObserver implements JobListener {
  private static final int SHORTLIST = 12;
  static final int MOST_ROWS = SHORTLIST + 2;
  private static final QueueSearch.Order LIGHTEST = (jobs, state) -> jobs.leastWeight();

  private final LogState state;
  private final RunTimePredictor predictor;
  private final DeadlineGuard guard;
  private final QueueLoad load;
  private final JobHistory.Cursor events;
  private final LogFeatures features;
  private final QueueSearch shortlist = new QueueSearch(LIGHTEST, SHORTLIST);
  private final QueueSearch lightest = new QueueSearch(LIGHTEST, 1);

  LogObserver(LogState state, RunTimePredictor predictor, DeadlineGuard guard) {
    this.state = state;
    this.predictor = predictor;
    this.guard = guard;
    load = new QueueLoad(state, predictor);
    events = state.history().new Cursor(this);
    features = new LogFeatures(state, predictor, load, guard);
  }

  /** As {@link slotwise.env.observe.Observer#observe}, for a state in which a job waits. */
  boolean observe(Observations out) {
    events.catchUp(state.now());
    guard.update();
    int oldest = state.oldest();
    boolean oldestFits = state.fitsNow(oldest, 0);
    int listed = shortlist.find(state, guard);
    if (listed == 0 && !oldestFits) {
      return false;
    }
    features.begin(lightest.first(state, QueueSearch.Filter.BLOCKED));
    if (oldestFits) {
      features.addJob(oldest, out);
    }
    for (int i = 0; i < listed; i++) {
      if (shortlist.slot(i) != oldest && (i == 0 || !isSameKind(i, i - 1))) {
        features.addJob(shortlist.slot(i), out);
      }
    }
    boolean oldestIsDue = oldestFits && guard.isDue();
    if (state.mayMoveOn() && !oldestIsDue) {
      out.addAction(Environment.MOVE_ON);
      int at = out.addFeatureRow(LogFeatures.WIDTH);
      Arrays.fill(out.features(), at, at + LogFeatures.WIDTH, 0f);
    }
    return true;
  }

  @Override
  public void reset() {
    predictor.reset();
    load.reset();
  }

  @Override
  public void timePassed(double seconds) {
    predictor.timePassed(seconds);
    load.timePassed(seconds);
  }

  @Override
  public void submitted(int job) {
    predictor.submitted(job);
    load.submitted(job);
  }

  @Override
  public void started(int job) {
    predictor.started(job);
    load.started(job);
  }

  @Override
  public void finished(int job) {
    predictor.finished(job);
    load.finished(job);
  }

  @Override
  public void cancelled(int job) {
    load.cancelled(job);
  }

  @SuppressWarnings("ReferenceEquality") // There is one instance for each kind.
  private boolean isSameKind(int index, int other) {
    return predictor.kind(state.rank(shortlist.slot(index)))
        == predictor.kind(state.rank(shortlist.slot(other)));
  }
}
