package slotwise.env.cluster;

import java.util.Arrays;

/**
 * The placements that a scorer is offered on several machines. Of the jobs that can start, it takes
 * the few shortest, which are urgent, and the few largest, which pack well. Each goes on its
 * tightest fits among the slow, the middling and the fast machines. Its size does not grow with the
 * cluster, so a decision looks the same on 8 machines as on 64.
 */
final class Shortlist {
  private static final int SHORTEST = 3;
  private static final int LARGEST = 2;
  private static final int JOBS = SHORTEST + LARGEST;
  private static final int BANDS = 3;
  private static final int MACHINES_PER_BAND = 3;
  static final int MOST = JOBS * BANDS * MACHINES_PER_BAND;
  private static final double BAND_WIDTH = 1.25;
  private static final double DELAY_OUTRANKS = 1e7;
  private static final double TIE_BREAK = 1e-3;

  private final TopK shortest = new TopK(SHORTEST);
  private final TopK largest = new TopK(LARGEST);
  private final int[] slots = new int[JOBS];
  private final boolean byColumns;
  private int jobs;
  private final TopK[] machines = new TopK[JOBS * BANDS];
  private final int[] fittingMachines = new int[JOBS];
  private final int[] fewestTicks = new int[JOBS];

  /**
   * With {@code byColumns}, a job is short for its weight, and the one that is nearest to missing
   * its deadline counts as the largest.
   */
  Shortlist(boolean byColumns) {
    this.byColumns = byColumns;
    Arrays.setAll(machines, unused -> new TopK(MACHINES_PER_BAND));
  }

  /** Picks the jobs, and says whether there are any. */
  boolean pickJobs(ClusterState state, int maxDelay, float[] meanCapacity) {
    shortest.clear();
    largest.clear();
    int pressing = byColumns ? mostPressing(state) : -1;
    for (int i = 0; i < state.filledSlots(); i++) {
      int slot = state.filledSlot(i);
      boolean fitsNow = state.fitsSomewhere(slot);
      if (fitsNow || maxDelay > 0) {
        double size = 0;
        for (int r = 0; r < meanCapacity.length; r++) {
          size += state.demand(slot, r) / meanCapacity[r];
        }
        double delayed = fitsNow ? 0 : DELAY_OUTRANKS;
        double length =
            byColumns
                ? Math.min(DELAY_OUTRANKS, state.duration(slot) / state.weight(slot))
                : state.duration(slot);
        offer(shortest, delayed + length + 1 / (2 + size), state, slot);
        offer(
            largest,
            slot == pressing ? -DELAY_OUTRANKS : delayed - size - TIE_BREAK / state.duration(slot),
            state,
            slot);
      }
    }
    jobs = 0;
    addJobs(shortest, state);
    addJobs(largest, state);
    return jobs > 0;
  }

  void pickMachines(ClusterState state, int maxDelay, double meanSpeed) {
    for (TopK band : machines) {
      band.clear();
    }
    for (int job = 0; job < jobs; job++) {
      int slot = slot(job);
      int delay = state.fitsSomewhere(slot) ? 0 : maxDelay;
      fittingMachines[job] = 0;
      fewestTicks[job] = Integer.MAX_VALUE;
      for (int machine = delay > 0 ? 0 : state.firstFit(slot);
          machine < state.machines();
          machine++) {
        long start = state.earliestStart(slot, machine, delay);
        if (start != Timeline.NEVER) {
          fittingMachines[job]++;
          fewestTicks[job] = Math.min(fewestTicks[job], state.runTicks(slot, machine));
          double speed = state.speed(machine) / meanSpeed;
          int band = speed > BAND_WIDTH ? 2 : speed * BAND_WIDTH < 1 ? 0 : 1;
          machines[job * BANDS + band].offer(
              machine, delay > 0 ? (double) start : state.roomLeft(slot, machine));
        }
      }
    }
  }

  int jobs() {
    return jobs;
  }

  /** The slots of the jobs. The first is the shortest. */
  int slot(int job) {
    return slots[job];
  }

  int bands() {
    return BANDS;
  }

  TopK machines(int job, int band) {
    return machines[job * BANDS + band];
  }

  /** How many machines of the whole cluster could take the job. */
  int fittingMachines(int job) {
    return fittingMachines[job];
  }

  /** The job's run time on the fastest of those. */
  int fewestTicks(int job) {
    return fewestTicks[job];
  }

  private static int mostPressing(ClusterState state) {
    int pressing = -1;
    double least = Double.POSITIVE_INFINITY;
    for (int i = 0; i < state.filledSlots(); i++) {
      int slot = state.filledSlot(i);
      double slack = state.slack(slot, state.fastestMachine());
      if (slack >= 0 && slack < least && state.fitsSomewhere(slot)) {
        pressing = slot;
        least = slack;
      }
    }
    return pressing;
  }

  private void offer(TopK list, double key, ClusterState state, int slot) {
    if (!list.wouldKeep(key)) {
      return;
    }
    for (int i = 0; i < list.size(); i++) {
      if (state.areAlike(list.item(i), slot, byColumns)) {
        return;
      }
    }
    if (state.fitsSomewhere(slot) || canReserve(state, slot)) {
      list.offer(slot, key);
    }
  }

  private void addJobs(TopK list, ClusterState state) {
    for (int i = 0; i < list.size(); i++) {
      boolean listed = false;
      for (int job = 0; job < jobs; job++) {
        listed |= state.areAlike(slots[job], list.item(i), byColumns);
      }
      if (!listed) {
        slots[jobs++] = list.item(i);
      }
    }
  }

  private static boolean canReserve(ClusterState state, int slot) {
    for (int machine = 0; machine < state.machines(); machine++) {
      if (state.earliestStart(slot, machine) != Timeline.NEVER) {
        return true;
      }
    }
    return false;
  }
}
