package slotwise.env.objective;

import slotwise.env.cluster.ClusterState;
import slotwise.env.cluster.Timeline;
import slotwise.env.cluster.TopK;

/**
 * The few most urgent waiting jobs, where each could start first, and what a start would cost them.
 */
public final class UrgentJobs {
  private static final int WATCHED = 6;

  /** Keeps a decision quick in the queue of a log, which has no limit. */
  private static final int MOST_LOOKED_AT = 256;

  private final Stake stake;
  private final TopK jobs = new TopK(WATCHED);
  private final int[] machines = new int[WATCHED];
  private final long[] starts = new long[WATCHED];
  private double total;
  private double shareAtStake;

  public UrgentJobs(Stake stake) {
    this.stake = stake;
  }

  /** Call it before each decision. */
  public void find(ClusterState state) {
    jobs.clear();
    total = 0;
    int lookedAt = Math.min(state.filledSlots(), MOST_LOOKED_AT);
    int atStake = 0;
    for (int i = 0; i < lookedAt; i++) {
      int slot = state.filledSlot(i);
      double urgency = stake.urgency(state, slot);
      if (urgency > 0) {
        jobs.offer(slot, -urgency);
        total += urgency;
        atStake++;
      }
    }
    shareAtStake = atStake / Math.max(1.0, lookedAt);
    for (int job = 0; job < jobs.size(); job++) {
      findPlace(state, job);
    }
  }

  /** How many jobs it watches. Job 0 is the most urgent. */
  public int size() {
    return jobs.size();
  }

  public int slot(int job) {
    return jobs.item(job);
  }

  /** Where the job could finish first. */
  public int machine(int job) {
    return machines[job];
  }

  /** When it could start there, or {@link Timeline#NEVER}. */
  public long start(int job) {
    return starts[job];
  }

  /** What the watched jobs lose if this one takes their room, and they start when it ends. */
  public double harm(ClusterState state, int slot, int machine, long start) {
    long end = start + state.runTicks(slot, machine);
    double harm = 0;
    for (int job = 0; job < jobs.size(); job++) {
      int other = jobs.item(job);
      if (other != slot
          && machines[job] == machine
          && starts[job] < end
          && start < starts[job] + state.runTicks(other, machine)
          && !fitTogether(state, slot, other, machine, Math.max(start, starts[job]))) {
        harm += stake.loss(state, other, machine, starts[job], end);
      }
    }
    return harm;
  }

  double total() {
    return total;
  }

  double shareAtStake() {
    return shareAtStake;
  }

  private void findPlace(ClusterState state, int job) {
    int slot = jobs.item(job);
    long firstFinish = Long.MAX_VALUE;
    starts[job] = Timeline.NEVER;
    for (int machine = 0; machine < state.machines(); machine++) {
      long start = state.earliestStart(slot, machine);
      if (start != Timeline.NEVER && start + state.runTicks(slot, machine) < firstFinish) {
        firstFinish = start + state.runTicks(slot, machine);
        machines[job] = machine;
        starts[job] = start;
      }
    }
  }

  private static boolean fitTogether(
      ClusterState state, int slot, int other, int machine, long time) {
    // A log keeps its timeline only for those who ask, and its jobs only ever start now.
    Timeline later = time > state.now() ? state.timeline(machine) : null;
    int segment = later == null ? 0 : later.segmentAt(time);
    for (int r = 0; r < state.resources(); r++) {
      int free = later == null ? state.freeNow(machine, r) : later.free(segment, r);
      if (state.demand(slot, r) > free - state.demand(other, r)) {
        return false;
      }
    }
    return true;
  }
}
