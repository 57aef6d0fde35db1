package slotwise.env.pipeline;

import java.util.IdentityHashMap;
import slotwise.env.Environment;
import slotwise.env.observe.Observations;
import slotwise.env.observe.Observer;

/** Chooses the few dispatches that a network is offered. {@link DispatchRows} describes them. */
final class PipelineObserver implements Observer<PipelineState> {
  static final int FREE_CHOICE = Dispatch.run(0);

  /** Batches on offer, in eighths of the largest. */
  private static final int[] EIGHTHS = {1, 2, 4, 6};

  private static final int[] PACED_EIGHTHS = {2, 4, 6, 7};

  /** Five waits, two batches for each of the eighths, and three other batches. */
  static final int MOST_ROWS = 5 + 2 * EIGHTHS.length + 3;

  private final boolean paced;

  /** Training plays episodes on several specs side by side. */
  private final IdentityHashMap<PipelineSpec, DispatchRows> bySpec = new IdentityHashMap<>();

  /** It observes for {@link PacedLayout}, or else for {@link PipelineLayout}. */
  PipelineObserver(boolean paced) {
    this.paced = paced;
  }

  @Override
  public boolean observe(PipelineState state, Observations out) {

    int forced = forcedAction(state, paced);
    if (forced != FREE_CHOICE) {
      DispatchRows.addForced(forced, paced ? DispatchRows.PACED_WIDTH : DispatchRows.WIDTH, out);
      return true;
    }
    DispatchRows rows = bySpec.get(state.spec());
    if (rows == null) {
      rows = new DispatchRows(state, paced);
      bySpec.put(state.spec(), rows);
    }
    rows.begin(state, out);
    if (state.mayWait() && paced) {
      offerPacedWaits(state, rows);
    } else if (state.mayWait()) {
      offerWaits(state, rows);
    }
    offerBatches(state, rows);
    rows.end();
    return true;
  }

  /** What is done without asking the network, or else {@link #FREE_CHOICE}. */
  static int forcedAction(PipelineState state, boolean paced) {
    state.sortBy(PipelineLayout.ORDER);
    int hopeless = state.spec().dropping() ? hopeless(state) : 0;
    if (hopeless > 0) {
      return Dispatch.dropAndRun(hopeless, 0);
    }
    // Where overdue requests must be served, anything but the largest batch lets the queue run
    // away.
    return paced && (isQuick(state) || !state.mayWait())
        ? Dispatch.run(state.current.largestBatch(0))
        : FREE_CHOICE;
  }

  /** Those at the head that would be late even alone, and on the shortest way they could take. */
  private static int hopeless(PipelineState state) {
    StageQueue queue = state.current.queue();
    int count = 0;
    while (count < queue.size()
        && state.now + queue.lane(count).estimate(1) + queue.lane(count).leastRemainingLatency
            > queue.deadline(count)) {
      count++;
    }
    return count;
  }

  /** A short queue at a fast stage is not worth a decision, and most queues are such. */
  private static boolean isQuick(PipelineState state) {
    StageQueue queue = state.current.queue();
    return queue.size() <= state.current.maxBatch()
        && queue.estimate(0, 1) <= state.moveOnMicros()
        && queue.estimate(0, queue.size()) <= 4 * state.moveOnMicros();
  }

  private static void offerWaits(PipelineState state, DispatchRows rows) {
    Forecast forecast = rows.forecast;
    StageState stage = state.current;
    rows.addWait(Environment.MOVE_ON, state.moveOnMicros());
    if (forecast.incoming() > 0) {
      long untilEntry = forecast.firstEntry() - state.now;
      rows.addWait(Dispatch.pause(untilEntry), untilEntry);
    }
    int next = rows.flows.slowestNext[stage.index()];
    if (next >= 0) {
      long spare =
          forecast.freeAt(next) - state.now - stage.queue().estimate(0, stage.largestBatch(0));
      if (spare > state.moveOnMicros() / 4) {
        // Only half, since a batch that waits grows.
        rows.addWait(Dispatch.pause(spare / 2), spare / 2);
      }
    }
  }

  /**
   * One of several instances may wait only for its turn, or for time that its batch would lose at
   * the next stage anyway. Other waits are learned under overload, and then cost deadlines at loads
   * where nothing need miss.
   */
  private static void offerPacedWaits(PipelineState state, DispatchRows rows) {
    Forecast forecast = rows.forecast;
    StageState stage = state.current;
    int instances = stage.instances().size();
    int next = rows.flows.slowestNext[stage.index()];
    long finish = state.now + stage.queue().estimate(0, stage.largestBatch(0));
    long spare = next < 0 ? 0 : forecast.planOf(next).startAfter(finish) - finish;
    long untilTurn = stage.lastStart + stage.headway() - state.now;
    long longest = instances == 1 || next < 0 ? Long.MAX_VALUE : Math.max(untilTurn, spare);
    // Moving on would ask again at each entry, which a stage of many instances has all the time.
    offerPause(state.moveOnMicros() / Math.min(8, instances), longest, rows);
    offerPause(untilTurn, longest, rows);
    offerPause(untilTurn - stage.headway() / 4, longest, rows);
    if (forecast.incoming() > 0) {
      offerPause(forecast.firstEntry() - state.now, longest, rows);
    }
    if (spare > state.moveOnMicros() / 4) {
      offerPause(spare / 2, longest, rows);
    }
  }

  private static void offerPause(long micros, long longest, DispatchRows rows) {
    if (micros > 0 && micros <= longest && !rows.has(Dispatch.pause(micros))) {
      rows.addWait(Dispatch.pause(micros), micros);
    }
  }

  /** The last is greedy batching with early dropping, which imitation falls back on. */
  private void offerBatches(PipelineState state, DispatchRows rows) {
    int largest = state.current.largestBatch(0);
    int greedy = fitted(state, rows.forecast, largest);
    int inTime = largest;
    while (inTime > 1 && !rows.forecast.headIsInTime(0, inTime)) {
      inTime--;
    }
    offerUnless(greedy, Dispatch.run(inTime), rows);
    offerUnless(greedy, Dispatch.run(largest), rows);
    for (int eighths : paced ? PACED_EIGHTHS : EIGHTHS) {
      int batch = Math.max(1, largest * eighths / 8);
      offerUnless(greedy, Dispatch.run(batch), rows);
      offerUnless(greedy, fitted(state, rows.forecast, batch), rows);
    }
    rows.addBatch(greedy);
  }

  private static void offerUnless(int greedy, int action, DispatchRows rows) {
    if (action != greedy && !rows.has(action)) {
      rows.addBatch(action);
    }
  }

  /** A batch of at most this size, after the drops that leave its head in time. */
  private static int fitted(PipelineState state, Forecast forecast, int cap) {
    int drops = state.spec().dropping() ? forecast.dropsToFit(cap) : 0;
    return Dispatch.dropAndRun(drops, Math.min(cap, forecast.availableAt(state.now, drops)));
  }
}
