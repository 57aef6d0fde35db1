package slotwise.env.cluster;

import java.util.Locale;

/** What a scheduler minimises, summed over jobs. */
public enum Objective {
  /** Completion time divided by duration. */
  SLOWDOWN,
  /** Ticks from arrival to finish. */
  COMPLETION_TIME,
  /** Slowdown with durations counted as at least {@link #SLOWDOWN_BOUND}, and never below 1. */
  BOUNDED_SLOWDOWN;

  public static final int SLOWDOWN_BOUND = 10;

  /** What one tick in the system costs a job. */
  public double costPerTick(int duration) {
    if (this == COMPLETION_TIME) {
      return 1;
    }
    return 1.0 / (this == SLOWDOWN ? duration : Math.max(duration, SLOWDOWN_BOUND));
  }

  /** What a job costs beyond its ticks in the system, to reach the least that a job can cost. */
  public double topUp(long completionTime, int duration) {
    return this == BOUNDED_SLOWDOWN ? Math.max(0, 1 - completionTime * costPerTick(duration)) : 0;
  }

  /** Such as "completion time". */
  public String inWords() {
    return name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }
}
