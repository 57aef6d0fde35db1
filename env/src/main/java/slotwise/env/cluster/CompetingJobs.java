package slotwise.env.cluster;

/**
 * The waiting jobs that have room in one segment of a single machine's time, and what another job's
 * start there would do to them.
 */
final class CompetingJobs {
  private final int resources;
  private int[] slots = new int[0];
  private float[] urgency = new float[0];
  private int[] left = new int[0]; // [other][resource]: what stays free beside it.
  private int count;

  /** The summed urgency of the jobs that would lose their room. */
  float blocked;

  /** The highest urgency of those that would keep it. */
  float beside;

  CompetingJobs(int resources) {
    this.resources = resources;
  }

  void find(ClusterState state, int segment) {
    if (slots.length < state.slots()) {
      slots = new int[state.slots()];
      urgency = new float[state.slots()];
      left = new int[state.slots() * resources];
    }
    Timeline timeline = state.timeline(0);
    count = 0;
    for (int i = 0; i < state.filledSlots(); i++) {
      int slot = state.filledSlot(i);
      int shortfall = 0;
      for (int r = 0; r < resources; r++) {
        left[count * resources + r] = timeline.free(segment, r) - state.demand(slot, r);
        shortfall |= left[count * resources + r];
      }
      slots[count] = slot;
      urgency[count] = 1f / state.duration(slot);
      count += ~shortfall >>> 31;
    }
  }

  /** Sets {@link #blocked} and {@link #beside} for a start of this slot's job. */
  void weighAgainst(ClusterState state, int slot) {
    float sum = 0;
    int highest = 0; // Positive floats compare as their bits do, and masks spare a branch.
    for (int other = 0; other < count; other++) {
      int shortfall = 0;
      for (int r = 0; r < resources; r++) {
        shortfall |= left[other * resources + r] - state.demand(slot, r);
      }
      int bits = slots[other] == slot ? 0 : Float.floatToRawIntBits(urgency[other]);
      sum += Float.intBitsToFloat(bits & (shortfall >> 31));
      highest = Math.max(highest, bits & ~(shortfall >> 31));
    }
    blocked = sum;
    beside = Float.intBitsToFloat(highest);
  }
}
