package slotwise.env.cluster;

import java.util.List;

/**
 * One machine. A job runs on a single machine.
 *
 * @param capacity units of each resource
 * @param speed a job of duration d runs here for ceil(d / speed) ticks
 */
public record Machine(List<Integer> capacity, double speed) {
  public Machine {
    capacity = List.copyOf(capacity);
  }

  public int runTicks(int duration) {
    return speed == 1 ? duration : (int) Math.ceil(duration / speed);
  }
}
