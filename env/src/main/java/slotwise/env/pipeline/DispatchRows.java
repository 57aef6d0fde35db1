package slotwise.env.pipeline;

import java.util.Arrays;
import slotwise.env.Environment;
import slotwise.env.observe.Observations;

/** Writes a row of features for each dispatch on offer. docs/pipelines.md lists them. */
final class DispatchRows {
  static final int WIDTH = 32;
  private static final int WAITS = 0;
  private static final int SHARE_OF_LARGEST = 4;
  private static final int LIKELY_REGRET = 16;
  private static final int CAUTIOUS_REGRET = 17;
  private static final int CONTEXT = 18;

  final StageFlows flows;
  final Forecast forecast;
  private final float perSla;
  private final float[] context = new float[WIDTH - CONTEXT];
  private PipelineState state;
  private Observations out = new Observations();
  private int firstScore;

  DispatchRows(PipelineState state) {
    this.state = state;
    flows = new StageFlows(state);
    forecast = new Forecast(state, flows);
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

  /** The only action on offer needs no features. */
  static void addForced(int action, Observations out) {
    int offset = out.addFeatureRow(WIDTH);
    Arrays.fill(out.features(), offset, offset + WIDTH, 0f);
    out.addAction(action);
  }

  @SuppressWarnings("ReferenceEquality") // Comparing by value would cost more than a decision.
  boolean matchesSpecOf(PipelineState other) {
    return other.spec() == state.spec();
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
  private void toRegrets(int feature) {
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

  private void describeContext() {
    StageState stage = state.current;
    Lane head = stage.queue().lane(0);
    long sla = state.longestSla();
    int next = flows.slowestNext[stage.index()];
    StageState after = state.stages().get(next < 0 ? stage.index() : next);
    double lately = state.recentArrivals(sla / 4) * 4.0 * perSla;
    double longer = state.recentArrivals(2 * sla) / 2.0 * perSla;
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
