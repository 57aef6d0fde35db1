package slotwise.env.cluster;

/** What a scheduler minimises, summed over jobs. */
public enum Objective {
  /** Completion time divided by duration. */
  SLOWDOWN,
  /** Ticks from arrival to finish. */
  COMPLETION_TIME;

  /** What one tick in the system costs a job. */
  public double costPerTick(int duration) {
    return this == SLOWDOWN ? 1.0 / duration : 1.0;
  }
}
