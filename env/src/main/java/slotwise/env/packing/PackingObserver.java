package slotwise.env.packing;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import slotwise.env.Environment;
import slotwise.env.cluster.ClusterSpec;
import slotwise.env.cluster.ClusterState;
import slotwise.env.cluster.Machine;
import slotwise.env.cluster.Timeline;
import slotwise.env.observe.Observations;
import slotwise.env.observe.Observer;

/**
 * Writes {@link PackingLayout} rows: the context, the job, the placement, and what it does to the
 * other jobs that could use the machine. Moving on is a last row of zeros. Sizes are in mean
 * machines and totals are per machine, so they carry over to a larger cluster.
 */
final class PackingObserver implements Observer<ClusterState> {
  private static final int CONTEXT = 9;
  private static final int JOB = CONTEXT;
  private static final int PLACEMENT = JOB + 9;
  private static final int NEIGHBOURS = PLACEMENT + 17;
  static final int WIDTH = NEIGHBOURS + 6;

  /** The rule's range of scores, beside which training's steps neither drown it nor vanish. */
  private static final double RULE_SCALE = 8;

  /** Keeps a decision's cost linear in the number of placements. */
  private static final int MOST_NEIGHBOURS = 32;

  private final PackingLayout layout;
  private final int resources;
  private final float timeUnit;
  private final DistinctJobs jobs;
  private final Placements placements;
  private final float[] context = new float[CONTEXT];
  private final int[] mostFree;
  private final int[] left;
  private float[] tightest = new float[0]; // By job.
  private float meanSpeed;
  private float queuedWork;
  private @Nullable ClusterSpec measured;

  PackingObserver(PackingLayout layout, boolean byColumns) {
    this.layout = layout;
    resources = layout.resources().size();
    timeUnit = layout.timeUnit();
    jobs = new DistinctJobs(resources, timeUnit, byColumns);
    placements = new Placements(jobs, resources);
    mostFree = new int[resources];
    left = new int[resources];
  }

  /** The weights are those of the urgency and size features. */
  static float[] tightFit(
      double urgencyWeight, double sizeWeight, int resources, boolean reserves) {
    double scale = RULE_SCALE / (1 + urgencyWeight + sizeWeight);
    float[] weights = new float[WIDTH];
    weights[JOB] = (float) scale; // Starting beats moving on.

    weights[JOB + 1] = (float) (scale * urgencyWeight);
    weights[JOB + 4] = (float) (scale * sizeWeight / 2);
    weights[JOB + 5] = (float) (scale * sizeWeight * (resources - 1) / 2);
    weights[PLACEMENT] = (float) scale;
    weights[PLACEMENT + 2] = (float) -scale;
    weights[PLACEMENT + 3] = (float) -(scale + (reserves ? 0 : RULE_SCALE));

    return weights;
  }

  @Override
  public boolean observe(ClusterState state, Observations out) {
    if (state.filledSlots() == 0) {
      return false;
    }
    useMachinesOf(state);
    int maxDelay = layout.reservations().maxDelay(state);
    findMostFree(state, maxDelay);
    jobs.find(state, mostFree);
    if (jobs.count == 0) {
      return false;
    }
    placements.find(state, maxDelay);
    if (placements.count == 0) {
      return false;
    }
    describeContext(state);
    describeAll(state, out);
    if (placements.isComplete && state.mayHold()) {
      int row = out.addRow(Environment.MOVE_ON, context, WIDTH) - CONTEXT;
      Arrays.fill(out.features(), row, row + WIDTH, 0f);
    }
    return true;
  }

  @SuppressWarnings("ReferenceEquality") // Comparing specs by value would cost more than measuring.
  private void useMachinesOf(ClusterState state) {
    if (measured != state.spec()) {
      measured = state.spec();
      meanSpeed =
          (float) measured.machines().stream().mapToDouble(Machine::speed).average().orElseThrow();
      tightest = new float[state.slots()];
      jobs.useCluster(state);
    }
  }

  private void findMostFree(ClusterState state, int maxDelay) {
    Arrays.fill(mostFree, maxDelay > 0 ? Integer.MAX_VALUE : 0);
    for (int machine = 0; machine < state.machines(); machine++) {
      Timeline timeline = state.timeline(machine);
      for (int r = 0; r < resources; r++) {
        mostFree[r] = Math.max(mostFree[r], timeline.free(0, r));
      }
    }
  }

  private void describeContext(ClusterState state) {
    float free = 0;
    long busy = 0;
    for (int machine = 0; machine < state.machines(); machine++) {
      Timeline timeline = state.timeline(machine);
      busy += timeline.busyUntil() - state.now();
      for (int r = 0; r < resources; r++) {
        free += timeline.free(0, r) * jobs.perUnit[r];
      }
    }
    jobs.sumUp(state);
    queuedWork = 0;
    for (float work : jobs.work) {
      queuedWork += work;
    }
    float perMachine = 1f / state.machines();
    float queue =
        (state.filledSlots() + state.backlog()) * perMachine / (float) layout.slotsPerMachine();
    context[0] = 2 * Math.min(1, queue);
    context[1] = rising(Math.max(0, queue - 0.9f), 0.2f);
    context[2] = rising(Math.max(0, queue - 1), 2);
    context[3] = rising(jobs.urgency * perMachine, 1);
    context[4] = rising(queuedWork * perMachine, 24);
    context[5] = 2 * free * perMachine / resources;
    context[6] = time(busy * perMachine);
    context[7] = rising(jobs.bulkyWork * perMachine, 24);
    context[8] = passedOver(jobs.firstArrival);
  }

  private void describeAll(ClusterState state, Observations out) {
    int firstRow = out.rows() * WIDTH;
    Arrays.fill(tightest, 0, jobs.count, 0f);
    for (int from = 0, to = 0; from < placements.count; from = to) {
      int machine = placements.machine[from];
      while (to < placements.count && placements.machine[to] == machine) {
        to++;
      }
      for (int i = from; i < to; i++) {
        int job = placements.job[i];
        int row = out.addRow(state.action(jobs.slot[job], machine), context, WIDTH) - CONTEXT;
        describeJob(state, job, out.features(), row + JOB);
        describePlacement(state, i, out.features(), row + PLACEMENT);
        describeNeighbours(
            i, from, Math.min(to, from + MOST_NEIGHBOURS), out.features(), row + NEIGHBOURS);
      }
    }
    float[] rows = out.features();
    for (int i = 0, at = firstRow + PLACEMENT; i < placements.count; i++, at += WIDTH) {
      rows[at + 1] = 2 * (tightest[placements.job[i]] - rows[at]);
    }
  }

  private void describeJob(ClusterState state, int job, float[] row, int at) {
    int main = jobs.main[job];
    float duration = jobs.duration[job];
    float mainSize = jobs.demand[job * resources + main] * jobs.perUnit[main];
    row[at] = 1;
    row[at + 1] = 1 / duration;
    row[at + 2] = rising(duration, 8);
    row[at + 3] = rising(duration, 64);
    row[at + 4] = 2 * mainSize;
    row[at + 5] = 2 * (jobs.size[job] - mainSize) / Math.max(1, resources - 1);
    row[at + 6] = passedOver(state.arrival(jobs.slot[job]));
    row[at + 7] =
        2 * (resources * jobs.work[main] - queuedWork) / (queuedWork + 4 * state.machines());
    row[at + 8] = 2f * placements.choices[job] / placements.machinesSeen;
  }

  /** Also notes what the placement leaves free, for {@link #describeNeighbours}. */
  private void describePlacement(ClusterState state, int placement, float[] row, int at) {
    int job = placements.job[placement];
    int machine = placements.machine[placement];
    long start = placements.start[placement];
    Timeline timeline = state.timeline(machine);
    int segment = timeline.segmentAt(start);
    int main = jobs.main[job];
    float filled = 0;
    float room = 0;
    float otherLeft = resources > 1 ? Float.MAX_VALUE : 0;
    for (int r = 0; r < resources; r++) {
      int units = jobs.demand[job * resources + r];
      float free = timeline.free(segment, r) * jobs.perUnit[r];
      filled += free * units * jobs.perUnit[r];
      room += free * free;
      left[r] = timeline.free(segment, r) - units;
      float share = left[r] * jobs.perUnit[r];
      otherLeft = r != main && share < otherLeft ? share : otherLeft;
    }
    float tightness = room > 0 ? filled / room : 1;
    tightest[job] = tightness > tightest[job] ? tightness : tightest[job];
    int ticks = state.runTicks(jobs.slot[job], machine);
    float stretch = ticks / (float) state.duration(jobs.slot[job]);
    row[at] = tightness;
    row[at + 2] = stretch * (float) state.speed(machine) - 1;
    row[at + 3] = start > state.now() ? 1 : 0;
    row[at + 4] = time((float) (start - state.now()));
    row[at + 5] = 2 * left[main] * jobs.perUnit[main];
    row[at + 6] = 2 * otherLeft;
    row[at + 7] = filled;
    row[at + 8] = (float) state.speed(machine) / meanSpeed - 1;
    row[at + 9] = time((float) (timeline.busyUntil() - start));
    float beyond = (float) Math.max(0, start + ticks - timeline.busyUntil());
    row[at + 10] = time(beyond);
    row[at + 11] = 2 * beyond / ticks;
    row[at + 12] = time((float) Math.max(0, timeline.busyUntil() - start - ticks));
    row[at + 13] = stretch - 1;
    float length = rising(jobs.duration[job], 8);
    row[at + 14] = tightness * length;
    row[at + 15] = row[at + 8] * length;
    row[at + 16] = 2 * (state.capacity(machine, main) * jobs.perUnit[main] - 1);
  }

  /**
   * The neighbours are the placements in [from, to), and each job's weight is shared among its own.
   */
  private void describeNeighbours(int placement, int from, int to, float[] row, int at) {
    int job = placements.job[placement];
    float duration = jobs.duration[job];
    float besideUrgency = 0;
    float besideWork = 0;
    float blockedUrgency = 0;
    float blockedWork = 0;
    float bestMatch = 0;
    float largest = 0;
    for (int i = from; i < to; i++) {
      int other = placements.job[i];
      int copies = jobs.copies[other] - (other == job ? 1 : 0);
      if (copies == 0 || placements.start[i] > placements.start[placement]) {
        continue;
      }
      float length = jobs.duration[other];
      float weight = copies / (float) placements.choices[other];
      if (jobs.fitsIn(other, left)) {
        besideUrgency += weight / length;
        besideWork += weight * length;
        float match = length < duration ? length / duration : duration / length;
        bestMatch = match > bestMatch ? match : bestMatch;
        largest = jobs.size[other] > largest ? jobs.size[other] : largest;
      } else {
        blockedUrgency += weight / length;
        blockedWork += weight * length;
      }
    }
    row[at] = rising(besideUrgency, 0.5f);
    row[at + 1] = rising(besideWork, 8);
    row[at + 2] = 2 * bestMatch;
    row[at + 3] = 2 * largest;
    row[at + 4] = rising(blockedUrgency, 1);
    row[at + 5] = rising(blockedWork, 24);
  }

  /**
   * How much older a job is than the newest in the slots. Unlike its wait, no backlog adds to that.
   */
  private float passedOver(long arrival) {
    return rising((float) (jobs.lastArrival - arrival), 128 * timeUnit);
  }

  private float time(float ticks) {
    return rising(ticks, 8 * timeUnit);
  }

  /** Rises from 0 towards 2, and is 1 at {@code half}. */
  private static float rising(float value, float half) {
    return 2 * value / (value + half);
  }
}
