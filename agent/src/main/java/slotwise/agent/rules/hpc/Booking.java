package slotwise.agent.rules.hpc;

import slotwise.env.cluster.Timeline;

/** A waiting job's place in a {@link Plan}. */
final class Booking {
  final int job;
  final int slot;
  long start = Timeline.NEVER;

  Booking(int job, int slot) {
    this.job = job;
    this.slot = slot;
  }
}
