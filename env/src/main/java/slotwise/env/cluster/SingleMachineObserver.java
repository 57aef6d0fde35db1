package slotwise.env.cluster;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import slotwise.env.Environment;
import slotwise.env.observe.Observations;
import slotwise.env.observe.Observer;

/**
 * Writes {@link ScorerLayout} rows for a single machine. A row is the context, which all rows of a
 * decision share, followed by the candidate's own features. The last row is moving on, where that
 * is legal.
 */
final class SingleMachineObserver implements Observer<ClusterState> {
  /** Shares of the tick scale at which the context shows free capacity. */
  private static final float[] LOOK_AHEAD = {0, 0.05f, 0.15f, 0.4f};

  private final ScorerLayout layout;
  private final int resources;
  private final float perTick;
  private final float[] context;
  private final int width;
  private final List<CompetingJobs> competitors = new ArrayList<>(); // By segment.
  private final BitSet competitorsFound = new BitSet();

  SingleMachineObserver(ScorerLayout layout) {
    this.layout = layout;
    resources = layout.resources().size();
    perTick = 1f / layout.tickScale();
    context = new float[contextWidth(resources)];
    width = width(resources);
  }

  static int width(int resources) {
    return contextWidth(resources) + 9 + 2 * resources;
  }

  private static int contextWidth(int resources) {
    return 7 + (LOOK_AHEAD.length + 2) * resources;
  }

  @Override
  public boolean observe(ClusterState state, Observations out) {
    int maxDelay = layout.reservations().maxDelay(state);
    boolean anyCandidate = false;
    for (int i = 0; i < state.filledSlots(); i++) {
      int slot = state.filledSlot(i);
      long start = state.earliestStart(slot, 0, maxDelay);
      if (start != Timeline.NEVER) {
        if (!anyCandidate) {
          describeContext(state);
          competitorsFound.clear();
          anyCandidate = true;
        }
        int at = out.addRow(state.action(slot, 0), context, width);
        describeCandidate(state, slot, start, out.features(), at);
      }
    }
    if (anyCandidate && state.mayHold()) {
      int at = out.addRow(Environment.MOVE_ON, context, width);
      Arrays.fill(out.features(), at, at + width - context.length, 0f);
    }
    return anyCandidate;
  }

  private void describeContext(ClusterState state) {
    float quietTicks = state.ticksSinceArrival();
    context[0] = state.filledSlots() / (float) state.slots();
    context[1] = saturating(state.slots() - state.filledSlots(), 1);
    context[2] = 2 * saturating(state.backlog(), 10);
    context[3] = saturating(state.backlog(), 1);
    context[4] = 2 * saturating(quietTicks * perTick, 0.25f);
    Timeline timeline = state.timeline(0);
    float urgency = 0;
    for (int i = 0; i < state.filledSlots(); i++) {
      urgency += 1f / state.duration(state.filledSlot(i));
    }
    for (int r = 0; r < resources; r++) {
      float urgentShare = 0;
      float work = 0;
      for (int i = 0; i < state.filledSlots(); i++) {
        int slot = state.filledSlot(i);
        float share = state.demand(slot, r) / (float) timeline.capacity(r);
        urgentShare += 0.5f * share * (1f / state.duration(slot));
        work += 0.5f * share * state.duration(slot) * perTick;
      }
      context[7 + 2 * r] = urgentShare;
      context[8 + 2 * r] = work;
    }
    context[5] = 0.5f * urgency;
    context[6] = (timeline.busyUntil() - state.now()) * perTick;
    int at = 7 + 2 * resources;
    for (float ahead : LOOK_AHEAD) {
      int segment = timeline.segmentAt(state.now() + Math.round(ahead * layout.tickScale()));
      for (int r = 0; r < resources; r++) {
        context[at++] = (float) timeline.free(segment, r) / timeline.capacity(r);
      }
    }
  }

  private void describeCandidate(ClusterState state, int slot, long start, float[] row, int at) {
    Timeline timeline = state.timeline(0);
    int segment = timeline.segmentAt(start);
    int ticks = state.runTicks(slot, 0);
    float largestShare = 0;
    for (int r = 0; r < resources; r++) {
      float perUnit = 1f / timeline.capacity(r);
      float share = state.demand(slot, r) * perUnit;
      largestShare = share > largestShare ? share : largestShare;
      row[at++] = share;
      row[at++] = timeline.free(segment, r) * perUnit - share;
    }
    CompetingJobs others = competitorsIn(state, segment);
    others.weighAgainst(state, slot);
    row[at++] = 1;
    row[at++] = 2 * ticks * perTick;
    row[at++] = 1f / state.duration(slot);
    row[at++] = largestShare;
    row[at++] = start > state.now() ? 1 : 0;
    row[at++] = 2 * (start - state.now()) * perTick;
    row[at++] = 2 * Math.max(0, start + ticks - timeline.busyUntil()) * perTick;
    row[at++] = 0.5f * others.blocked;
    row[at] = others.beside;
  }

  private CompetingJobs competitorsIn(ClusterState state, int segment) {
    while (competitors.size() <= segment) {
      competitors.add(new CompetingJobs(resources));
    }
    if (!competitorsFound.get(segment)) {
      competitors.get(segment).find(state, segment);
      competitorsFound.set(segment);
    }
    return competitors.get(segment);
  }

  /** Rises from 0 towards 1, and is one half at {@code half}. */
  static float saturating(float value, float half) {
    return value / (value + half);
  }
}
