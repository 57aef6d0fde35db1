package slotwise.env.pipeline;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import slotwise.env.Environment;
import slotwise.env.observe.Observations;
import slotwise.env.observe.Observer;

/** Offers a network a few ways to dispatch, each with its {@link Forecast}. See docs/export.md. */
final class PipelineObserver implements Observer<PipelineState> {
  static final int WIDTH = 32;
  private static final int WAITS = 0;
  private static final int SHARE_OF_LARGEST = 4;
  private static final int CONTEXT = 18;
  private static final int LIKELY_REGRET = 16;
  private static final int CAUTIOUS_REGRET = 17;

  /** Batches on offer, in eighths of the largest. */
  private static final int[] EIGHTHS = {1, 2, 4, 6};

  private @Nullable Session session;

  static float[] prior() {
    float[] weights = new float[WIDTH];
    weights[WAITS] = -1;
    weights[SHARE_OF_LARGEST] = 1;
    weights[LIKELY_REGRET] = -1;
    weights[CAUTIOUS_REGRET] = -1;
    return weights;
  }

  @Override
  public boolean observe(PipelineState state, Observations out) {
    if (session == null || !session.serves(state)) {
      session = new Session(state);
    }
    state.sortBy(PipelineLayout.ORDER);
    session.observe(state, out);
    return true;
  }

  /** The scratch space for one spec. */
  private static final class Session {
    private final PipelineSpec spec;
    private final Traffic traffic;
    private final Forecast forecast;
    private final float perSla;
    private final float[] context = new float[WIDTH - CONTEXT];
    private int firstScore;

    Session(PipelineState state) {
      spec = state.spec();
      traffic = new Traffic(state);
      forecast = new Forecast(state, traffic);
      perSla = 1f / (float) state.longestSla();
    }

    @SuppressWarnings(
        "ReferenceEquality") // Comparing specs by value would cost more than a decision.
    boolean serves(PipelineState state) {
      return state.spec() == spec;
    }

    void observe(PipelineState state, Observations out) {
      int hopeless = spec.dropping() ? hopeless(state) : 0;
      if (hopeless > 0) {
        int offset = out.addFeatureRow(WIDTH);
        Arrays.fill(out.features(), offset, offset + WIDTH, 0f);
        out.addAction(Dispatch.dropAndRun(hopeless, 0));
        return;
      }
      forecast.look(state);
      describeContext(state);
      firstScore = out.scores();
      if (state.mayWait()) {
        offerWaits(state, out);
      }
      offerBatches(state, out);
      toRegrets(out, LIKELY_REGRET);
      toRegrets(out, CAUTIOUS_REGRET);
    }

    /** Those at the head that would be late even alone on every stage. */
    private static int hopeless(PipelineState state) {
      StageQueue queue = state.asking.queue();
      int count = 0;
      while (count < queue.size()
          && state.now + queue.lane(count).estimate(1) + queue.lane(count).restAlone()
              > queue.deadline(count)) {
        count++;
      }
      return count;
    }

    private void offerWaits(PipelineState state, Observations out) {
      long now = state.now;
      offerWait(state, Environment.MOVE_ON, now + state.moveOnMicros(), out);
      if (forecast.incoming() > 0) {
        offerWait(state, Dispatch.pause(forecast.firstEntry() - now), forecast.firstEntry(), out);
      }
      int next = traffic.slowestNext[state.asking.index()];
      if (next >= 0) {
        // Half the time to spare before the batch could go on, since waiting makes it larger.
        long spare =
            forecast.freeAt(next)
                - now
                - state.asking.queue().estimate(0, state.asking.largestBatch(0));
        if (spare > state.moveOnMicros() / 4) {
          offerWait(state, Dispatch.pause(spare / 2), now + spare / 2, out);
        }
      }
    }

    private void offerWait(PipelineState state, int action, long until, Observations out) {
      offer(state, action, 0, forecast.availableAt(until, 0), until, out);
    }

    /** The last is greedy batching with early dropping, which imitation falls back on. */
    private void offerBatches(PipelineState state, Observations out) {
      int largest = state.asking.largestBatch(0);
      int greedy = fitted(state, largest);
      int inTime = largest;
      while (inTime > 1 && !forecast.headIsInTime(0, inTime)) {
        inTime--;
      }
      offerUnless(greedy, state, Dispatch.run(inTime), out);
      offerUnless(greedy, state, Dispatch.run(largest), out);
      for (int eighths : EIGHTHS) {
        int batch = Math.max(1, largest * eighths / 8);
        offerUnless(greedy, state, Dispatch.run(batch), out);
        offerUnless(greedy, state, fitted(state, batch), out);
      }
      offerUnless(Environment.MOVE_ON, state, greedy, out);
    }

    /** A batch of at most this size, after the drops that leave its head in time. */
    private int fitted(PipelineState state, int cap) {
      int drops = spec.dropping() ? forecast.dropsToFit(cap) : 0;
      return Dispatch.dropAndRun(drops, Math.min(cap, forecast.availableAt(state.now, drops)));
    }

    private void offerUnless(int kept, PipelineState state, int action, Observations out) {
      for (int score = firstScore; score < out.scores(); score++) {
        if (out.actions()[score] == action) {
          return;
        }
      }
      if (action != kept) {
        offer(state, action, Dispatch.drops(action), Dispatch.batch(action), state.now, out);
      }
    }

    private void offer(
        PipelineState state, int action, int drops, int batch, long start, Observations out) {
      forecast.plan(drops, batch, start);
      Forecast.Outlook first = forecast.first;
      Forecast.Outlook second = forecast.second;
      StageState stage = state.asking;
      int next = traffic.slowestNext[stage.index()];
      float fullRate = (float) stage.queue().lane(0).estimate(stage.maxBatch()) / stage.maxBatch();
      int at = out.addFeatureRow(WIDTH);
      float[] row = out.features();
      row[at + WAITS] = start > state.now ? 1 : 0;
      row[at + 1] = action == Environment.MOVE_ON ? 1 : 0;
      row[at + 2] = time(2 * (start - state.now));
      row[at + 3] = root(batch, stage.maxBatch());
      row[at + SHARE_OF_LARGEST] = Math.min(2, (float) batch / stage.largestBatch(0));
      row[at + 5] = time(first.finish - start);
      row[at + 6] = batch * fullRate / (float) Math.max(1, first.finish - start);
      row[at + 7] = misses(drops);
      row[at + 8] = misses(first.likelyMisses);
      row[at + 9] = misses(first.cautiousMisses);
      row[at + 10] = misses(second.likelyMisses);
      row[at + 11] = misses(second.cautiousMisses);
      row[at + 12] = time(first.leastSlack);
      row[at + 13] = time(second.leastSlack);
      row[at + 14] = root(second.size, stage.maxBatch());
      row[at + 15] = next < 0 ? 0 : time(2 * (first.finish - forecast.freeAt(next)));
      row[at + LIKELY_REGRET] = drops + first.likelyMisses + second.likelyMisses;
      row[at + CAUTIOUS_REGRET] = drops + first.cautiousMisses + second.cautiousMisses;
      System.arraycopy(context, 0, row, at + CONTEXT, context.length);
      out.addAction(action);
    }

    /** Replaces each candidate's misses by how far they exceed the fewest. */
    private void toRegrets(Observations out, int feature) {
      float[] rows = out.features();
      int first = (out.rows() - (out.scores() - firstScore)) * WIDTH + feature;
      float fewest = Float.MAX_VALUE;
      for (int at = first; at < out.rows() * WIDTH; at += WIDTH) {
        fewest = Math.min(fewest, rows[at]);
      }
      for (int at = first; at < out.rows() * WIDTH; at += WIDTH) {
        rows[at] = misses(rows[at] - fewest);
      }
    }

    private void describeContext(PipelineState state) {
      StageState stage = state.asking;
      Lane head = stage.queue().lane(0);
      long sla = state.longestSla();
      int next = traffic.slowestNext[stage.index()];
      StageState after = state.stages().get(next < 0 ? stage.index() : next);
      double lately = state.recentArrivals(sla / 4) * 4.0 * perSla;
      double longer = state.recentArrivals(2 * sla) / 2.0 * perSla;
      context[0] = time(2 * head.estimate(1));
      context[1] = time(head.estimate(stage.maxBatch()) / 2);
      context[2] = root(stage.queue().size(), stage.maxBatch());
      context[3] = time(stage.queue().deadline(0) - state.now);
      context[4] = time(head.restAlone());
      context[5] = next < 0 ? 0 : time(2 * (forecast.freeAt(next) - state.now));
      context[6] = next < 0 ? 0 : root(after.queue().size(), after.maxBatch());
      context[7] = next < 0 ? 0 : time(2 * after.lanes().get(0).estimate(1));
      context[8] = root(forecast.incoming(), stage.maxBatch());
      context[9] = forecast.incoming() == 0 ? 0 : time(2 * (forecast.firstEntry() - state.now));
      context[10] = root((float) (lately * traffic.microsPerArrival[stage.index()]), 1);
      context[11] = root((float) (longer * traffic.microsPerArrival[stage.index()]), 1);
      context[12] = next < 0 ? 0 : root((float) (longer * traffic.microsPerArrival[next]), 1);
      context[13] = 1 - 1f / stage.freeInstances();
    }

    /** In halves of the longest SLA, and within 2 of zero. */
    private float time(long micros) {
      return Math.max(-2, Math.min(2, 2 * (float) micros * perSla));
    }

    private static float root(float count, int whole) {
      return Math.min(3, (float) Math.sqrt(count / whole));
    }

    private static float misses(float count) {
      return root(count, 4);
    }
  }
}
