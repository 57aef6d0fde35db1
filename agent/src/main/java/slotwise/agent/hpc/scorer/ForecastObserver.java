package slotwise.agent.hpc.scorer;

import java.util.Arrays;
import slotwise.agent.hpc.DeadlineGuard;
import slotwise.agent.hpc.forecast.Crossing;
import slotwise.agent.hpc.forecast.Forecaster;
import slotwise.agent.network.Network;
import slotwise.env.Environment;
import slotwise.env.hpc.JobHistory;
import slotwise.env.hpc.LogState;
import slotwise.env.hpc.QueueSearch;
import slotwise.env.observe.Observations;

/**
 * A log policy's view of one cluster. It offers the network the oldest job if that fits, then the
 * first jobs of the lightest kinds that the guard passes, then a row of zeros for moving on where
 * that is legal.
 */
final class ForecastObserver {
  private static final int SHORTLIST = 10;
  static final int MOST_ROWS = SHORTLIST + 2;

  private static final QueueSearch.Filter BLOCKED =
      (jobs, state) ->
          Forecaster.holdsAFirst(jobs) && QueueSearch.Filter.BLOCKED.mayPass(jobs, state);

  private final LogState state;
  private final Outlook outlook;
  private final JobHistory.Cursor events;
  private final DeadlineGuard guard;
  private final QueueSearch.Filter mayStart;
  private final ForecastFeatures features;
  private final QueueSearch shortlist = new QueueSearch(Forecaster.LIGHTEST, SHORTLIST);
  private final QueueSearch lightest = new QueueSearch(Forecaster.LIGHTEST, 1);

  ForecastObserver(LogState state, Network predictor, DeadlineGuard guard, boolean isRevised) {
    this.state = state;
    this.guard = guard;
    outlook = new Outlook(state, new Forecaster(state, predictor, isRevised));
    events = state.history().new Cursor(outlook);
    QueueSearch.Filter passed = isRevised ? new Crossing(guard, outlook.forecaster) : guard;
    mayStart = (jobs, same) -> Forecaster.holdsAFirst(jobs) && passed.mayPass(jobs, same);
    features = new ForecastFeatures(state, outlook, guard, isRevised);
  }

  /** As {@link slotwise.env.observe.Observer#observe}, for a state in which a job waits. */
  boolean observe(Observations out) {
    events.catchUp(state.now());
    guard.update();
    int oldest = state.oldest();
    boolean oldestFits = state.fitsNow(oldest, 0);
    int listed = shortlist.find(state, mayStart);
    if (listed == 0 && !oldestFits) {
      return false;
    }
    for (int i = 0; i < listed; i++) {
      outlook.forecaster.ask(state.rank(shortlist.slot(i)));
    }
    features.begin(listed == 0 ? oldest : shortlist.slot(0), lightest.first(state, BLOCKED));
    if (oldestFits) {
      features.addJob(oldest, out);
    }
    for (int i = 0; i < listed; i++) {
      if (shortlist.slot(i) != oldest) {
        features.addJob(shortlist.slot(i), out);
      }
    }
    if (state.mayMoveOn() && !(oldestFits && guard.isDue())) {
      out.addAction(Environment.MOVE_ON);
      int at = out.addFeatureRow(features.width);
      Arrays.fill(out.features(), at, at + features.width, 0f);
    }
    return true;
  }
}
