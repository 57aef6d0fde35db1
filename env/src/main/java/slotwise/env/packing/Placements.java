package slotwise.env.packing;

import java.util.Arrays;
import java.util.BitSet;
import slotwise.env.cluster.ClusterState;
import slotwise.env.cluster.Timeline;
import slotwise.env.cluster.TopK;
import slotwise.env.observe.Observations;

/**
 * Where and when each distinct job could start, grouped by machine. On a very large cluster it is a
 * sample, so that a decision's cost does not grow with the number of machines squared.
 */
final class Placements {
  /** Up to so many machines, every placement is listed. */
  static final int ORDINARY_MACHINES = 128;

  private static final int SAMPLED_MACHINES = 12;
  private static final int SAMPLED_JOBS = 10;

  /** A prime above the largest cluster's size, so that its steps reach every machine. */
  private static final long STRIDE = 1_000_003;

  private final DistinctJobs jobs;
  private final int[] free;
  private final TopK shortest = new TopK(SAMPLED_JOBS);
  private final TopK largest = new TopK(SAMPLED_JOBS);
  private final BitSet sampled = new BitSet();

  int count;
  int[] job = new int[0];
  int[] machine = new int[0];
  long[] start = new long[0];

  /** By job: on how many of the machines looked at it could start. */
  int[] choices = new int[0];

  int machinesSeen;

  /** Whether every placement is listed. */
  boolean isComplete;

  Placements(DistinctJobs jobs, int resources) {
    this.jobs = jobs;
    free = new int[resources];
  }

  /** The most that {@link #find} lists on this cluster. */
  static int most(ClusterState state) {
    return state.machines() > ORDINARY_MACHINES
        ? SAMPLED_MACHINES * Math.min(2 * SAMPLED_JOBS, state.slots())
        : state.machines() * state.slots();
  }

  /** A job that cannot start now anywhere may start up to {@code maxDelay} ticks later. */
  void find(ClusterState state, int maxDelay) {
    int machines = state.machines();
    boolean samples = machines > ORDINARY_MACHINES;
    if (choices.length < jobs.count) {
      choices = new int[state.slots()];
    }
    Arrays.fill(choices, 0, jobs.count, 0);
    count = 0;
    long first = 31 * state.now() + state.filledSlots() + state.backlog();
    int open = 0;
    for (machinesSeen = 0;
        machinesSeen < machines && !(samples && open == SAMPLED_MACHINES);
        machinesSeen++) {
      int before = count;
      findOn(
          state,
          samples ? (int) ((first + machinesSeen) % machines * STRIDE % machines) : machinesSeen,
          maxDelay);
      open += count > before ? 1 : 0;
    }
    int found = count;
    if (samples) {
      keepShortestAndLargest();
    }
    isComplete = machinesSeen == machines && count == found;
  }

  private void findOn(ClusterState state, int on, int maxDelay) {
    Timeline timeline = state.timeline(on);
    for (int r = 0; r < free.length; r++) {
      free[r] = timeline.free(0, r);
    }
    for (int each = 0; each < jobs.count; each++) {
      int slot = jobs.slot[each];
      int delay = maxDelay > 0 && !state.fitsSomewhere(slot) ? maxDelay : 0;
      if (delay > 0 || jobs.fitsIn(each, free)) {
        long earliest = state.earliestStart(slot, on, delay);
        if (earliest != Timeline.NEVER) {
          add(each, on, earliest);
        }
      }
    }
  }

  private void add(int each, int on, long earliest) {
    if (count == job.length) {
      job = Arrays.copyOf(job, Observations.grown(count + 1));
      machine = Arrays.copyOf(machine, job.length);
      start = Arrays.copyOf(start, job.length);
    }
    job[count] = each;
    machine[count] = on;
    start[count++] = earliest;
    choices[each]++;
  }

  /** The shortest jobs are urgent, and the largest pack well. */
  private void keepShortestAndLargest() {
    shortest.clear();
    largest.clear();
    for (int each = 0; each < jobs.count; each++) {
      if (choices[each] > 0) {
        shortest.offer(each, jobs.duration[each]);
        largest.offer(each, -jobs.size[each]);
      }
    }
    sampled.clear();
    for (int i = 0; i < shortest.size(); i++) {
      sampled.set(shortest.item(i));
      sampled.set(largest.item(i));
    }
    int kept = 0;
    for (int i = 0; i < count; i++) {
      if (sampled.get(job[i])) {
        job[kept] = job[i];
        machine[kept] = machine[i];
        start[kept++] = start[i];
      }
    }
    count = kept;
  }
}
