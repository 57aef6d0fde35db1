package slotwise.env.pipeline;

import org.jspecify.annotations.Nullable;
import slotwise.env.Environment;
import slotwise.env.observe.Observations;
import slotwise.env.observe.Observer;

/** Chooses the few dispatches that a network is offered. {@link DispatchRows} describes them. */
final class PipelineObserver implements Observer<PipelineState> {
  /** Batches on offer, in eighths of the largest. */
  private static final int[] EIGHTHS = {1, 2, 4, 6};

  private @Nullable DispatchRows reused;

  @Override
  public boolean observe(PipelineState state, Observations out) {
    state.sortBy(PipelineLayout.ORDER);
    int hopeless = state.spec().dropping() ? hopeless(state) : 0;
    if (hopeless > 0) {
      DispatchRows.addForced(Dispatch.dropAndRun(hopeless, 0), out);
      return true;
    }
    if (reused == null || !reused.matchesSpecOf(state)) {
      reused = new DispatchRows(state);
    }
    DispatchRows rows = reused;
    rows.begin(state, out);
    if (state.mayWait()) {
      offerWaits(state, rows);
    }
    offerBatches(state, rows);
    rows.end();
    return true;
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

  /** The last is greedy batching with early dropping, which imitation falls back on. */
  private static void offerBatches(PipelineState state, DispatchRows rows) {
    int largest = state.current.largestBatch(0);
    int greedy = fitted(state, rows.forecast, largest);
    int inTime = largest;
    while (inTime > 1 && !rows.forecast.headIsInTime(0, inTime)) {
      inTime--;
    }
    offerUnless(greedy, Dispatch.run(inTime), rows);
    offerUnless(greedy, Dispatch.run(largest), rows);
    for (int eighths : EIGHTHS) {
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
