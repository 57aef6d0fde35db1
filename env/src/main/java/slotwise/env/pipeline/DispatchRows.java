package slotwise.env.pipeline;

import java.util.Arrays;
import slotwise.env.Environment;
import slotwise.env.observe.Observations;
import slotwise.env.observe.Quantities;

/**
 * Writes a row of features for each dispatch on offer. An ONNX model gets the quantities behind
 * them, and scales those alike.
 */
final class DispatchRows {
  static final int WIDTH = 32;
  static final int PACED_WIDTH = 40;
  private static final int WAITS = 0;
  private static final int SHARE_OF_LARGEST = 4;
  private static final int DROPS = 7;
  private static final int FIRST_MISSES = 8;
  private static final int SECOND_MISSES = 10;
  private static final int AFTER_NEXT_IS_FREE = 15;
  private static final int LIKELY_REGRET = 16;
  private static final int CAUTIOUS_REGRET = 17;
  private static final int CONTEXT = 18;
  private static final int EARLINESS = 32;
  private static final int SURPLUS = 34;
  private static final int LEFT_BEHIND = 35;

  final StageFlows flows;
  final Forecast forecast;
  private final int width;
  private final float perSla;
  private final float[] context = new float[WIDTH - CONTEXT];
  private PipelineState state;
  private Observations out = new Observations();
  private int firstScore;
  private float arrivalsPerMicro;

  DispatchRows(PipelineState state, boolean paced) {
    width = paced ? PACED_WIDTH : WIDTH;
    this.state = state;
    flows = new StageFlows(state);
    forecast = new Forecast(state, flows, paced);
    perSla = 1f / (float) state.longestSla();
  }

  static float[] prior() {
    float[] weights = new float[WIDTH];
    weights[WAITS] = -1;
    weights[SHARE_OF_LARGEST] = 1;
    weights[LIKELY_REGRET] = -1;
    weights[CAUTIOUS_REGRET] = -1;
    return weights;
  }

  static float[] pacedRule(float pacing, float caution, float patience) {
    float[] weights = new float[PACED_WIDTH];
    weights[WAITS] = -1.5f;
    weights[DROPS] = 0.5f; // A drop frees capacity, which a late request does not.
    weights[FIRST_MISSES] = -1;
    weights[SECOND_MISSES] = -1;
    weights[LIKELY_REGRET] = -1;
    weights[CAUTIOUS_REGRET] = -caution;
    weights[AFTER_NEXT_IS_FREE] = patience;
    weights[EARLINESS] = -pacing;
    weights[SURPLUS] = 1;
    weights[LEFT_BEHIND] = -1;

    return weights;
  }

  /** The only action on offer needs no features. */
  static void addForced(int action, int width, Observations out) {
    int offset = out.addFeatureRow(width);
    Arrays.fill(out.features(), offset, offset + width, 0f);
    out.addAction(action);
  }

  void begin(PipelineState decision, Observations batch) {
    state = decision;
    out = batch;
    firstScore = out.scores();
    forecast.update(state);
    describeContext();
  }

  boolean has(int action) {
    for (int score = firstScore; score < out.scores(); score++) {
      if (out.actions()[score] == action) {
        return true;
      }
    }
    return false;
  }

  /** A wait is described by the largest batch that could start when it ends. */
  void addWait(int action, long micros) {
    add(action, 0, forecast.availableAt(state.now + micros, 0), state.now + micros);
  }

  void addBatch(int action) {
    add(action, Dispatch.drops(action), Dispatch.batch(action), state.now);
  }

  void end() {
    toRegrets(LIKELY_REGRET);
    toRegrets(CAUTIOUS_REGRET);
  }

  private void add(int action, int drops, int batch, long start) {
    forecast.plan(drops, batch, start);
    Forecast.Outlook first = forecast.first;
    Forecast.Outlook second = forecast.second;
    StageState stage = state.current;
    int next = flows.slowestNext[stage.index()];
    float fullRate = (float) stage.queue().lane(0).estimate(stage.maxBatch()) / stage.maxBatch();
    int at = out.addFeatureRow(width);
    float[] row = out.features();
    row[at + WAITS] = start > state.now ? 1 : 0;
    row[at + 1] = action == Environment.MOVE_ON ? 1 : 0;
    row[at + 2] = time(2 * (start - state.now));
    row[at + 3] = root(batch, stage.maxBatch());
    row[at + SHARE_OF_LARGEST] = Math.min(2, (float) batch / stage.largestBatch(0));
    row[at + 5] = time(first.finish - start);
    row[at + 6] = batch * fullRate / (float) Math.max(1, first.finish - start);
    row[at + DROPS] = misses(drops);
    row[at + FIRST_MISSES] = misses(first.likelyMisses);
    row[at + 9] = misses(first.cautiousMisses);
    row[at + SECOND_MISSES] = misses(second.likelyMisses);
    row[at + 11] = misses(second.cautiousMisses);
    row[at + 12] = time(first.leastSlack);
    row[at + 13] = time(second.leastSlack);
    row[at + 14] = root(second.size, stage.maxBatch());
    row[at + AFTER_NEXT_IS_FREE] = next < 0 ? 0 : time(2 * (first.finish - forecast.freeAt(next)));
    row[at + LIKELY_REGRET] = drops + first.likelyMisses + second.likelyMisses;
    row[at + CAUTIOUS_REGRET] = drops + first.cautiousMisses + second.cautiousMisses;
    System.arraycopy(context, 0, row, at + CONTEXT, context.length);
    if (width == PACED_WIDTH) {
      describePace(row, at, drops, batch, start);
    }
    out.addAction(action);
    Quantities quantities = out.quantities();
    if (quantities != null) {
      quantities.describe(action).put("movesOn", action == Environment.MOVE_ON);
      giveQuantities(quantities.put("drops", drops).put("size", batch), start);
    }
  }

  /** docs/onnx-pipelines.md defines them. */
  private void giveQuantities(Quantities to, long start) {
    StageState stage = state.current;
    Lane head = stage.queue().lane(0);
    long now = state.now;
    long finish = forecast.first.finish;
    to.put("delay", start - now)
        .put("duration", finish - start)
        .put("likelyMisses", forecast.first.likelyMisses)
        .put("cautiousMisses", forecast.first.cautiousMisses)
        .put("leastSlack", forecast.first.leastSlack)
        .put("second.size", forecast.second.size)
        .put("second.likelyMisses", forecast.second.likelyMisses)
        .put("second.cautiousMisses", forecast.second.cautiousMisses)
        .put("second.leastSlack", forecast.second.leastSlack)
        .put("otherEndsAfter", untilFree(stage, start))
        .put("longestSla", state.longestSla())
        .put("recentArrivals", state.recentArrivals(state.longestSla() / 4))
        .put("arrivals", state.recentArrivals(state.longestMemory()))
        .put("maxBatch", stage.maxBatch())
        .put("instances", stage.instances().size())
        .put("freeInstances", stage.freeInstances())
        .put("queueLength", stage.queue().size())
        .put("loneTime", head.estimate(1))
        .put("fullTime", head.estimate(stage.maxBatch()))
        .put("headSlack", stage.queue().deadline(0) - now)
        .put("headRemaining", head.remainingLatency())
        .put("incoming", forecast.incoming())
        .put("incomingIn", forecast.incoming() == 0 ? 0 : forecast.firstEntry() - now)
        .put("cost", flows.microsPerArrival[stage.index()])
        .put("stageShare", flows.share[stage.index()])
        .put("headway", stage.headway())
        .put("sinceLastStart", now - stage.lastStart);
    int next = flows.slowestNext[stage.index()];
    if (next >= 0) {
      StageState after = state.stages().get(next);
      to.put("hasNext", true)
          .put("next.freeIn", forecast.freeAt(next) - now)
          .put("next.queueLength", after.queue().size())
          .put("next.maxBatch", after.maxBatch())
          .put("next.loneTime", after.lanes().get(0).estimate(1))
          .put("next.cost", flows.microsPerArrival[next])
          .put("next.endsAfter", untilFree(after, finish))
          .put("next.lead", forecast.planOf(next).startAfter(finish) - finish);
    }
  }

  /** How the batch fits in between those of other instances, here and at the next stage. */
  private void describePace(float[] row, int at, int drops, int batch, long start) {
    StageState stage = state.current;
    int next = flows.slowestNext[stage.index()];
    int instances = stage.instances().size();
    long finish = forecast.first.finish;
    float headway = (float) Math.max(1, stage.headway());
    float arriving =
        arrivalsPerMicro * (float) (flows.share[stage.index()] * (double) (finish - start));
    row[at + EARLINESS] = Math.max(0, 1 - (float) (start - stage.lastStart) / headway);
    row[at + 33] = next < 0 ? 0 : time(4 * untilFree(state.stages().get(next), finish));
    row[at + SURPLUS] = within2(3 * (batch * instances / Math.max(1, arriving) - 1));
    row[at + LEFT_BEHIND] =
        2 * root(Math.max(0, stage.queue().size() - drops - batch), stage.maxBatch());
    row[at + 36] = time(4 * untilFree(stage, start));
    row[at + 37] = 2f / instances - 1;
    long lead = next < 0 ? 0 : forecast.planOf(next).startAfter(finish) - finish;
    row[at + 38] = time(4 * Math.max(0, lead));
    row[at + 39] = time(4 * Math.max(0, -lead));
  }

  /** How long after that time a running batch of the stage next ends, or 0 if none does. */
  private static long untilFree(StageState stage, long time) {
    long soonest = Long.MAX_VALUE;
    for (int i = 0; i < stage.instances().size(); i++) {
      Instance instance = stage.instances().get(i);
      if (instance.size > 0 && instance.expectedFinish >= time) {
        soonest = Math.min(soonest, instance.expectedFinish);
      }
    }
    return soonest == Long.MAX_VALUE ? 0 : soonest - time;
  }

  /** Replaces each candidate's misses by how far they exceed the fewest. */
  private void toRegrets(int feature) {
    float[] rows = out.features();
    int first = (out.rows() - (out.scores() - firstScore)) * width + feature;
    float fewest = Float.MAX_VALUE;
    for (int at = first; at < out.rows() * width; at += width) {
      fewest = Math.min(fewest, rows[at]);
    }
    for (int at = first; at < out.rows() * width; at += width) {
      rows[at] = misses(rows[at] - fewest);
    }
  }

  private void describeContext() {
    StageState stage = state.current;
    Lane head = stage.queue().lane(0);
    long sla = state.longestSla();
    int next = flows.slowestNext[stage.index()];
    StageState after = state.stages().get(next < 0 ? stage.index() : next);
    double lately = state.recentArrivals(sla / 4) * 4.0 * perSla;
    double longer = state.recentArrivals(state.longestMemory()) / 2.0 * perSla;
    arrivalsPerMicro = (float) longer;
    context[0] = time(2 * head.estimate(1));
    context[1] = time(head.estimate(stage.maxBatch()) / 2);
    context[2] = root(stage.queue().size(), stage.maxBatch());
    context[3] = time(stage.queue().deadline(0) - state.now);
    context[4] = time(head.remainingLatency());
    context[5] = next < 0 ? 0 : time(2 * (forecast.freeAt(next) - state.now));
    context[6] = next < 0 ? 0 : root(after.queue().size(), after.maxBatch());
    context[7] = next < 0 ? 0 : time(2 * after.lanes().get(0).estimate(1));
    context[8] = root(forecast.incoming(), stage.maxBatch());
    context[9] = forecast.incoming() == 0 ? 0 : time(2 * (forecast.firstEntry() - state.now));
    context[10] = root((float) (lately * flows.microsPerArrival[stage.index()]), 1);
    context[11] = root((float) (longer * flows.microsPerArrival[stage.index()]), 1);
    context[12] = next < 0 ? 0 : root((float) (longer * flows.microsPerArrival[next]), 1);
    context[13] = 1 - 1f / stage.freeInstances();
    if (width == PACED_WIDTH) {
      // What is best changes fast as a load nears the limit, so these are spread out around there.
      context[10] = within2(3 * (context[10] - 0.8f));
      context[11] = within2(8 * (context[11] - 0.8f));
      context[12] = next < 0 ? 0 : within2(8 * (context[12] - 0.8f));
    }
  }

  private static float within2(float value) {
    return value < -2 ? -2 : value > 2 ? 2 : value;
  }

  /** In halves of the longest SLA, and within 2 of zero. */
  private float time(long micros) {
    return within2(2 * (float) micros * perSla);
  }

  private static float root(float count, int whole) {
    return Math.min(3, (float) Math.sqrt(count / whole));
  }

  private static float misses(float count) {
    return root(count, 4);
  }
}
