package slotwise.env.cluster;

import java.util.List;

/**
 * One machine. A job runs on a single machine.
 *
 * @param capacity units of each resource
 * @param speed a job of duration d runs here for ceil(d / speed) ticks
 */
public record Machine(List<Integer> capacity, double speed, PlacementConstraints constraints) {
  /** Keeps 21 / 0.7, which is a hair above 30 in binary, from rounding up to 31. */
  private static final double ROUNDING_SLACK = 1 - 1e-12;

  public Machine {
    capacity = List.copyOf(capacity);
  }

  /** A machine that takes any job without placement constraints. */
  public Machine(List<Integer> capacity, double speed) {
    this(capacity, speed, PlacementConstraints.OPEN);
  }

  public int runTicks(int duration) {
    return speed == 1 ? duration : (int) Math.ceil(duration / speed * ROUNDING_SLACK);
  }
}
