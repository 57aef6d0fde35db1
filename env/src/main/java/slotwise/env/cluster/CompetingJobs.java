package slotwise.env.cluster;

/**
 * The waiting jobs that have room in one segment of a single machine's time, and what another job's
 * start there would do to them.
 */
final class CompetingJobs {
  private final int resources;
  private int[] slots = new int[0];
  private float[] urgency = new float[0];
  private int segment;
  private int count;

  /** The summed urgency of the jobs that would lose their room. */
  float blocked;

  /** The highest urgency of those that would keep it. */
  float beside;

  CompetingJobs(int resources) {
    this.resources = resources;
  }

  void find(ClusterState state, int inSegment) {
    segment = inSegment;
    if (slots.length < state.slots()) {
      slots = new int[state.slots()];
      urgency = new float[state.slots()];
    }
    Timeline timeline = state.timeline(0);
    count = 0;
    for (int i = 0; i < state.filledSlots(); i++) {
      int slot = state.filledSlot(i);
      slots[count] = slot;
      urgency[count] = 1f / state.duration(slot);
      count += timeline.fits(segment, state.demand, slot * resources) ? 1 : 0;
    }
  }

  /** Sets {@link #blocked} and {@link #beside} for a start of this slot's job. */
  void weighAgainst(ClusterState state, int slot) {
    Timeline timeline = state.timeline(0);
    int last = resources - 1;
    int firstLeft = timeline.free(segment, 0) - state.demand(slot, 0);
    int lastLeft = timeline.free(segment, last) - state.demand(slot, last);
    float sum = 0;
    int highest = 0; // Positive floats compare as their bits do, and masks spare a branch.
    for (int other = 0; other < count; other++) {
      // As in Timeline.fits, taking both ends first spares two resources a loop.
      int shortfall =
          (firstLeft - state.demand(slots[other], 0))
              | (lastLeft - state.demand(slots[other], last));
      for (int r = 1; r < last; r++) {
        shortfall |=
            timeline.free(segment, r) - state.demand(slot, r) - state.demand(slots[other], r);
      }
      int bits = slots[other] == slot ? 0 : Float.floatToRawIntBits(urgency[other]);
      sum += Float.intBitsToFloat(bits & (shortfall >> 31));
      highest = Math.max(highest, bits & ~(shortfall >> 31));
    }
    blocked = sum;
    beside = Float.intBitsToFloat(highest);
  }
}
