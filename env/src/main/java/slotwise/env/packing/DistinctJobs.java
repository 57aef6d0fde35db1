package slotwise.env.packing;

import java.util.Arrays;
import slotwise.env.cluster.ClusterState;

/**
 * The waiting jobs that might be placed, with those that are alike counted as one, and totals over
 * all jobs in the slots. Sizes are in mean machines.
 */
final class DistinctJobs {
  private final int resources;
  private final float timeUnit;
  private final boolean byColumns;
  final float[] perUnit;

  int count;
  int[] slot = new int[0]; // Of the oldest of its kind.
  int[] copies = new int[0];
  int[] demand = new int[0]; // [job][resource]
  int[] main = new int[0];
  float[] duration = new float[0]; // In time units.
  float[] size = new float[0];

  /** The sum of 1 / duration over the slots. */
  float urgency;

  /** By resource, the sum of size times duration over the slots. */
  final float[] work;

  /**
   * The sum of duration times the fourth power of the main size, which marks the hardest to fit.
   */
  float bulkyWork;

  long firstArrival;
  long lastArrival;

  private int[] table = new int[0]; // Open addressing: a job's index plus 1, or 0.
  private int[] cell = new int[0];

  DistinctJobs(int resources, float timeUnit, boolean byColumns) {
    this.byColumns = byColumns;
    this.resources = resources;
    this.timeUnit = timeUnit;
    perUnit = new float[resources];
    work = new float[resources];
  }

  void useCluster(ClusterState state) {
    for (int r = 0; r < resources; r++) {
      perUnit[r] = (float) (1 / state.meanCapacity(r));
    }
    int slots = state.slots();
    count = 0;
    slot = new int[slots];
    copies = new int[slots];
    demand = new int[slots * resources];
    main = new int[slots];
    duration = new float[slots];
    size = new float[slots];
    cell = new int[slots];
    table = new int[8 * Integer.highestOneBit(slots)];
  }

  /** Lists the jobs that need no more than this of any resource. */
  void find(ClusterState state, int[] most) {
    for (int job = 0; job < count; job++) {
      table[cell[job]] = 0;
    }
    count = 0;
    for (int i = 0; i < state.filledSlots(); i++) {
      int waiting = state.filledSlot(i);
      int hash = state.duration(waiting);
      int shortfall = 0;
      for (int r = 0; r < resources; r++) {
        hash = 31 * hash + state.demand(waiting, r);
        shortfall |= most[r] - state.demand(waiting, r);
      }
      if (shortfall >= 0) {
        add(state, waiting, (hash * 0x9E3779B9) >>> 16);
      }
    }
  }

  void sumUp(ClusterState state) {
    urgency = 0;
    bulkyWork = 0;
    firstArrival = Long.MAX_VALUE;
    lastArrival = 0;
    Arrays.fill(work, 0f);
    for (int i = 0; i < state.filledSlots(); i++) {
      int waiting = state.filledSlot(i);
      float length = state.duration(waiting) / timeUnit;
      urgency += 1 / length;
      float largest = 0;
      for (int r = 0; r < resources; r++) {
        float share = state.demand(waiting, r) * perUnit[r];
        work[r] += length * share;
        largest = share > largest ? share : largest;
      }
      bulkyWork += length * (largest * largest) * (largest * largest);
      firstArrival = Math.min(firstArrival, state.arrival(waiting));
      lastArrival = Math.max(lastArrival, state.arrival(waiting));
    }
  }

  /** Whether the job needs no more than these units. */
  boolean fitsIn(int job, int[] units) {
    int at = job * resources;
    int last = resources - 1;
    int shortfall = (units[0] - demand[at]) | (units[last] - demand[at + last]);
    for (int r = 1; r < last; r++) {
      shortfall |= units[r] - demand[at + r];
    }
    return shortfall >= 0;
  }

  private void add(ClusterState state, int waiting, int hash) {
    int at = hash & (table.length - 1);
    for (; table[at] != 0; at = (at + 1) & (table.length - 1)) {
      int job = table[at] - 1;
      if (state.areAlike(slot[job], waiting, byColumns)) {
        copies[job]++;
        slot[job] = state.rank(waiting) < state.rank(slot[job]) ? waiting : slot[job];
        return;
      }
    }
    int job = count++;
    table[at] = count;
    cell[job] = at;
    slot[job] = waiting;
    copies[job] = 1;
    duration[job] = state.duration(waiting) / timeUnit;
    size[job] = 0;
    float largest = -1;
    for (int r = 0; r < resources; r++) {
      demand[job * resources + r] = state.demand(waiting, r);
      float share = state.demand(waiting, r) * perUnit[r];
      size[job] += share;
      if (share > largest) {
        largest = share;
        main[job] = r;
      }
    }
  }
}
