package slotwise.env.cluster;

import java.util.Arrays;

/**
 * The placements that a scorer is offered on several machines: the few shortest jobs that can
 * start, each on its tightest fits among the slow, the middling and the fast machines. Its size
 * does not grow with the cluster, so a decision looks the same on 8 machines as on 64, and costs
 * slots plus machines.
 */
final class Shortlist {
  static final int JOBS = 4;

  private static final int BANDS = 3;
  private static final int MACHINES_PER_BAND = 3;
  private static final double BAND_WIDTH = 1.25;
  private static final double DELAY_OUTRANKS = 1e12;

  private final Smallest jobs = new Smallest(JOBS);
  private final Smallest[] machines = new Smallest[JOBS * BANDS];
  private final int[] fittingMachines = new int[JOBS];
  private final int[] fewestTicks = new int[JOBS];

  Shortlist() {
    Arrays.setAll(machines, unused -> new Smallest(MACHINES_PER_BAND));
  }

  /** Picks the jobs, and says whether there are any. */
  boolean pickJobs(ClusterState state, int maxDelay) {
    jobs.clear();
    for (int i = 0; i < state.filledSlots(); i++) {
      int slot = state.filledSlot(i);
      double key = state.duration(slot);
      if (jobs.wouldKeep(key) && !repeatsAJob(state, slot)) {
        if (state.fitsSomewhere(slot)) {
          jobs.offer(slot, key);
        } else if (maxDelay > 0
            && jobs.wouldKeep(key + DELAY_OUTRANKS)
            && canReserve(state, slot, maxDelay)) {
          jobs.offer(slot, key + DELAY_OUTRANKS);
        }
      }
    }
    return jobs.size() > 0;
  }

  void pickMachines(ClusterState state, int maxDelay, double meanSpeed) {
    for (Smallest band : machines) {
      band.clear();
    }
    for (int job = 0; job < jobs.size(); job++) {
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
    return jobs.size();
  }

  /** The slots of the jobs, shortest first. */
  int slot(int job) {
    return jobs.item(job);
  }

  int bands() {
    return BANDS;
  }

  Smallest machines(int job, int band) {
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

  private boolean repeatsAJob(ClusterState state, int slot) {
    for (int job = 0; job < jobs.size(); job++) {
      if (state.areAlike(slot(job), slot)) {
        return true;
      }
    }
    return false;
  }

  private static boolean canReserve(ClusterState state, int slot, int maxDelay) {
    for (int machine = 0; machine < state.machines(); machine++) {
      if (state.earliestStart(slot, machine, maxDelay) != Timeline.NEVER) {
        return true;
      }
    }
    return false;
  }
}
