package slotwise.env.pipeline;

import java.util.ArrayList;
import java.util.List;

/**
 * Looks two batches ahead at the stage that is to decide, from estimates alone: which of the
 * requests that wait there, or are about to, would miss their deadlines under a plan.
 */
final class Forecast {
  /**
   * How one batch's requests would fare. Cautious figures add a wait at stages that are free now.
   */
  static final class Outlook {
    int size;
    long finish;
    float likelyMisses;
    float cautiousMisses;
    long leastSlack;
  }

  final Outlook first = new Outlook();
  final Outlook second = new Outlook();

  private final StageFlows flows;
  private final boolean paced;
  private final long[] freeAt;

  private final StagePlan[] plans;
  private final boolean[] isPlanned;

  private final long[] likelyEnd;
  private final long[] cautiousEnd;
  private final float softness;

  /** The head of the queue, and then the requests running upstream, soonest first. */
  private int count;

  private int waiting;
  private final int[] lanes;
  private final long[] deadlines;
  private final long[] entries;
  private final List<Instance> upstream = new ArrayList<>();
  private PipelineState state;

  /** A paced forecast follows a {@link StagePlan} at each later stage. */
  Forecast(PipelineState state, StageFlows flows, boolean paced) {
    this.state = state;
    this.paced = paced;
    this.flows = flows;
    freeAt = new long[state.stages().size()];
    plans = state.stages().stream().map(StagePlan::new).toArray(StagePlan[]::new);
    isPlanned = new boolean[plans.length];
    likelyEnd = new long[state.lanes.size()];
    cautiousEnd = new long[state.lanes.size()];
    softness = 20f / (float) state.longestSla();
    int most = 4 * state.stages().stream().mapToInt(StageState::maxBatch).max().orElseThrow();
    lanes = new int[most];
    deadlines = new long[most];
    entries = new long[most];
  }

  void update(PipelineState at) {
    state = at;
    for (StageState stage : state.stages()) {
      long soonest = stage.freeInstances() > 0 ? state.now : Long.MAX_VALUE;
      for (int i = 0; i < stage.instances().size() && soonest > state.now; i++) {
        soonest = Math.min(soonest, stage.instances().get(i).expectedFinish);
      }
      freeAt[stage.index()] = Math.max(state.now, soonest);
      isPlanned[stage.index()] = false;
    }
    StageState stage = state.current;
    StageQueue queue = stage.queue();
    waiting = Math.min(queue.size(), 3 * stage.maxBatch());
    for (count = 0; count < waiting; count++) {
      lanes[count] = queue.laneNumber(count);
      deadlines[count] = queue.deadline(count);
      entries[count] = state.now;
    }
    flows.listRunningBefore(stage, state, upstream);
    for (int i = 0; i < upstream.size() && count < waiting + stage.maxBatch(); i++) {
      addIncoming(upstream.get(i), stage);
    }
  }

  StagePlan planOf(int stage) {
    if (!isPlanned[stage]) {
      isPlanned[stage] = true;
      plans[stage].update(state, state.stages().get(stage), flows);
    }
    return plans[stage];
  }

  private void addIncoming(Instance instance, StageState stage) {
    // A batch that is overdue is given a while longer, or waiting for it would advance by single
    // ticks.
    long expected =
        instance.expectedFinish > state.now
            ? instance.expectedFinish
            : state.now + state.moveOnMicros() / 8 + 1;
    long entry = Math.max(expected, entries[count - 1]);
    for (int number = 0; number < stage.lanes().size(); number++) {
      Lane lane = stage.lanes().get(number);
      if (!lane.follows(instance.stage)) {
        continue;
      }
      for (int member = 0; member < instance.size && count < waiting + stage.maxBatch(); member++) {
        int request = instance.requests[member];
        if (state.requests.application[request] == lane.application()) {
          lanes[count] = number;
          deadlines[count] = state.requests.arrival[request] + lane.sla();
          entries[count++] = entry;
        }
      }
    }
  }

  /** When the stage next has a free instance. */
  long freeAt(int stage) {
    return freeAt[stage];
  }

  /** The requests running upstream that may come here next. */
  int incoming() {
    return count - waiting;
  }

  /** When the first of those is expected. There must be one. */
  long firstEntry() {
    return entries[waiting];
  }

  /** The size of the largest batch there would be at that time. */
  int availableAt(long time, int from) {
    int to = Math.max(from, waiting);
    while (to < count && entries[to] <= time) {
      to++;
    }
    return Math.min(to - from, state.current.maxBatch());
  }

  /** The fewest drops after which the head would be in time in a batch of at most this size. */
  int dropsToFit(int cap) {
    int drops = 0;
    while (drops < waiting && !headIsInTime(drops, Math.min(cap, waiting - drops))) {
      drops++;
    }
    return drops;
  }

  boolean headIsInTime(int drops, int batch) {
    Lane lane = state.current.lanes().get(lanes[drops]);
    long finish = state.now + lane.estimate(batch);
    return (paced ? plannedEnd(lane, finish, batch) : end(lane, finish, batch, false))
        <= deadlines[drops];
  }

  /** Fills in the outlooks of this batch and of the largest that could follow it. */
  void plan(int drops, int batch, long start) {
    judge(first, drops, batch, start);
    int from = drops + batch;
    long nextStart = state.current.freeInstances() > 1 ? start : otherwiseFree(first.finish);
    if (from >= waiting && from < count) {
      nextStart = Math.max(nextStart, entries[from]);
    }
    judge(second, from, availableAt(nextStart, from), nextStart);
  }

  private long otherwiseFree(long latest) {
    long soonest = latest;
    for (Instance instance : state.current.instances()) {
      soonest = instance.size > 0 ? Math.min(soonest, instance.expectedFinish) : soonest;
    }
    return Math.max(state.now, soonest);
  }

  private void judge(Outlook outlook, int from, int batch, long start) {
    List<Lane> own = state.current.lanes();
    outlook.size = batch;
    outlook.finish = start + estimate(from, batch);
    outlook.likelyMisses = 0;
    outlook.cautiousMisses = 0;
    long leastSlack = state.longestSla();
    long clear = leastSlack / 32; // With this much slack, the chance of missing is 0.
    long known = 0; // The lanes whose ends have been worked out.
    for (int at = from; at < from + batch; at++) {
      int lane = lanes[at];
      if ((known >> lane & 1) == 0) {
        known |= 1L << lane;
        findEnds(lane, outlook.finish, batch);
      }
      long slack = deadlines[at] - likelyEnd[lane];
      long cautiousSlack = deadlines[at] - cautiousEnd[lane];
      if (slack <= clear || cautiousSlack <= clear) {
        boolean isCertain = own.get(lane).critical() == null;
        outlook.likelyMisses += isCertain ? (slack < 0 ? 1 : 0) : chanceOfMissing(slack);
        outlook.cautiousMisses += chanceOfMissing(cautiousSlack);
      }
      leastSlack = Math.min(leastSlack, slack);
    }
    outlook.leastSlack = leastSlack;
  }

  private long estimate(int from, int batch) {
    List<Lane> own = state.current.lanes();
    if (batch == 0 || state.current.queue().hasOneLatency()) {
      return own.get(0).estimate(batch);
    }
    long sum = 0;
    for (int at = from; at < from + batch; at++) {
      sum += own.get(lanes[at]).estimate(batch);
    }
    return sum / batch;
  }

  private void findEnds(int number, long finish, int batch) {
    Lane lane = state.current.lanes().get(number);
    if (paced) {
      likelyEnd[number] = plannedEnd(lane, finish, batch);
      cautiousEnd[number] = likelyEnd[number] + (likelyEnd[number] - finish) / 8;
    } else {
      likelyEnd[number] = end(lane, finish, batch, false);
      cautiousEnd[number] = end(lane, finish, batch, true);
    }
  }

  private float chanceOfMissing(long slack) {
    float chance = 0.5f - (float) slack * softness;
    return chance < 0 ? 0 : chance > 1 ? 1 : chance;
  }

  /** When a request that leaves the lane then, in such a batch, would finish its critical path. */
  private long end(Lane from, long leaving, int batch, boolean cautious) {
    long time = leaving;
    double together = batch;
    Lane lane = from;
    for (Lane next = lane.critical(); next != null; lane = next, next = next.critical()) {
      StageState stage = state.stages().get(next.stage());
      int most = stage.maxBatch();
      int ahead = stage.queue().size() / stage.instances().size();
      together *= flows.onward[lane.stage()][next.stage()];
      long free = freeAt[next.stage()];
      long start = Math.max(time, free) + ahead / most * next.estimate(most);
      start += cautious && free < time ? next.estimate(stage.lastBatch) : 0;
      together = Math.min(most, Math.max(ahead % most + Math.max(1, together), stage.lastBatch));
      time += lane.weigh(next, start + next.estimate((int) together) - time);
    }
    return time;
  }

  /** The same, by the plan of each later stage. */
  private long plannedEnd(Lane from, long leaving, int batch) {
    long time = leaving;
    int together = batch;
    Lane lane = from;
    for (Lane next = lane.critical(); next != null; lane = next, next = next.critical()) {
      StagePlan plan = planOf(next.stage());
      together = Math.max(1, (int) (together * flows.onward[lane.stage()][next.stage()]));
      time += lane.weigh(next, plan.timeThrough(next, time, together));
    }
    return time;
  }
}
