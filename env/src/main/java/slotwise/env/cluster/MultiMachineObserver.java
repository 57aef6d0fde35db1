package slotwise.env.cluster;

import static slotwise.env.cluster.SingleMachineObserver.saturating;

import java.util.Arrays;
import slotwise.env.Environment;
import slotwise.env.observe.Observations;
import slotwise.env.observe.Observer;

/**
 * Writes {@link ScorerLayout} rows for several machines: one for each placement on the {@link
 * Shortlist}, and a last one for moving on. Sizes are in mean machines and counts are per machine,
 * so they carry over to a larger cluster.
 */
final class MultiMachineObserver implements Observer<ClusterState> {
  private static final int CONTEXT = 9;
  private static final int JOB = 8;
  private static final int PLACEMENT = 15;
  static final int WIDTH = CONTEXT + JOB + PLACEMENT;

  /** The ticks at which a time feature is half way to its ceiling. */
  private static final float TYPICAL_TICKS = 8;

  private final Reservations reservations;
  private final Shortlist shortlist;
  private final ClusterSummary summary;
  private final float[] shared = new float[CONTEXT + JOB];

  MultiMachineObserver(ScorerLayout layout, boolean byColumns) {
    shortlist = new Shortlist(byColumns);
    reservations = layout.reservations();
    summary = new ClusterSummary(layout.resources().size());
  }

  @Override
  public boolean observe(ClusterState state, Observations out) {
    int maxDelay = reservations.maxDelay(state);
    summary.useMachinesOf(state);
    if (!shortlist.pickJobs(state, maxDelay, summary.meanCapacity)) {
      return false;
    }
    summary.update(state);
    shortlist.pickMachines(state, maxDelay, summary.meanSpeed);
    describeContext(state);
    for (int job = 0; job < shortlist.jobs(); job++) {
      int dominant = dominantResource(state, shortlist.slot(job));
      describeJob(state, job, dominant);
      for (int band = 0; band < shortlist.bands(); band++) {
        TopK machines = shortlist.machines(job, band);
        for (int i = 0; i < machines.size(); i++) {
          int at = out.addRow(state.action(shortlist.slot(job), machines.item(i)), shared, WIDTH);
          describePlacement(state, job, dominant, machines.item(i), out.features(), at);
        }
      }
    }
    if (state.mayHold()) {
      int at = out.addRow(Environment.MOVE_ON, shared, WIDTH);
      Arrays.fill(out.features(), at - JOB, at + PLACEMENT, 0f);
    }
    return true;
  }

  private void describeContext(ClusterState state) {
    int at = 0;
    shared[at++] = state.filledSlots() / (float) state.slots();
    shared[at++] = 2 * saturating(state.backlog() / (float) state.machines(), 0.5f);
    shared[at++] = 2 * saturating(state.filledSlots() / (float) state.machines(), 1);
    shared[at++] = 2 * saturating(summary.urgency, 0.5f);
    shared[at++] = 2 * saturating((float) state.ticksSinceArrival(), 1);
    shared[at++] = 1f / state.duration(shortlist.slot(0));
    for (float room : summary.room) {
      shared[at++] = 2 * room;
    }
  }

  private void describeJob(ClusterState state, int job, int dominant) {
    int slot = shortlist.slot(job);
    float totalShare = 0;
    for (int r = 0; r < state.resources(); r++) {
      totalShare += state.demand(slot, r) / summary.meanCapacity[r];
    }
    float dominantShare = state.demand(slot, dominant) / summary.meanCapacity[dominant];
    int at = CONTEXT;
    shared[at++] = 1;
    shared[at++] = 1f / state.duration(slot);
    shared[at++] = time(state.duration(slot));
    shared[at++] = 2 * dominantShare;
    shared[at++] = 2 * (totalShare - dominantShare);
    shared[at++] = 2 * summary.freeShare[dominant];
    shared[at++] = 2 * saturating(summary.waitingShare[dominant], 0.5f);
    shared[at] = shortlist.fittingMachines(job) / (float) state.machines();
  }

  private void describePlacement(
      ClusterState state, int job, int dominant, int machine, float[] row, int at) {
    int slot = shortlist.slot(job);
    Timeline timeline = state.timeline(machine);
    long start = state.earliestStart(slot, machine);
    int segment = timeline.segmentAt(start);
    int ticks = state.runTicks(slot, machine);
    float duration = state.duration(slot);
    float speed = (float) state.speed(machine);
    int late = timeline.segmentAt(start + ticks - 1);
    float otherLeft = 0;
    float lateRoom = Float.MAX_VALUE;
    for (int r = 0; r < state.resources(); r++) {
      float perUnit = 1 / summary.meanCapacity[r];
      otherLeft +=
          r == dominant ? 0 : (timeline.free(segment, r) - state.demand(slot, r)) * perUnit;
      lateRoom = Math.min(lateRoom, (timeline.free(late, r) - state.demand(slot, r)) * perUnit);
    }
    float perDominantUnit = 1 / summary.meanCapacity[dominant];
    row[at++] =
        2 * (timeline.free(segment, dominant) - state.demand(slot, dominant)) * perDominantUnit;
    row[at++] = 2 * otherLeft / Math.max(1, state.resources() - 1);
    row[at++] = 2 * lateRoom;
    row[at++] = 2 * summary.roomIn(timeline, segment);
    row[at++] =
        2 * summary.roomIn(timeline, timeline.segmentAt(start + ClusterSummary.LOOK_AHEAD[2]));
    row[at++] = state.capacity(machine, dominant) * perDominantUnit;
    row[at++] = speed / summary.topSpeed;
    row[at++] = time(ticks);
    row[at++] = ticks / duration;
    row[at++] = (ticks - shortlist.fewestTicks(job)) / duration;
    row[at++] = 2 * (1 - duration / (speed * ticks)); // The share of the run lost to whole ticks.
    row[at++] = time(start - state.now());
    row[at++] = time(timeline.busyUntil() - state.now());
    row[at++] = time(Math.max(0, start + ticks - timeline.busyUntil()));
    row[at] = crowdedOut(state, job, timeline, segment);
  }

  /** The urgency of the listed jobs that would lose this machine, each shared among its choices. */
  private float crowdedOut(ClusterState state, int job, Timeline timeline, int segment) {
    float urgency = 0;
    for (int other = 0; other < shortlist.jobs(); other++) {
      int slot = shortlist.slot(other);
      if (other != job && fitsOnlyAlone(state, timeline, segment, slot, shortlist.slot(job))) {
        urgency += 1f / state.duration(slot) / shortlist.fittingMachines(other);
      }
    }
    return urgency;
  }

  private static boolean fitsOnlyAlone(
      ClusterState state, Timeline timeline, int segment, int slot, int besideSlot) {
    int alone = 0;
    int beside = 0;
    for (int r = 0; r < state.resources(); r++) {
      int left = timeline.free(segment, r) - state.demand(slot, r);
      alone |= left;
      beside |= left - state.demand(besideSlot, r);
    }
    return (~alone & beside) < 0;
  }

  private int dominantResource(ClusterState state, int slot) {
    int dominant = 0;
    for (int r = 1; r < state.resources(); r++) {
      if (state.demand(slot, r) * summary.meanCapacity[dominant]
          > state.demand(slot, dominant) * summary.meanCapacity[r]) {
        dominant = r;
      }
    }
    return dominant;
  }

  private static float time(long ticks) {
    return 2 * saturating((float) ticks, TYPICAL_TICKS);
  }
}
