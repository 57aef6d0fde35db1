package slotwise.env.cluster;

import java.util.List;
import java.util.stream.IntStream;

/**
 * What one machine tells the scheduler in place of the truth. Jobs still run there at its true
 * speed, and within both its true and its claimed size.
 */
public record Misreport(int machine, List<Integer> capacity, double speed) {
  public Misreport {
    capacity = List.copyOf(capacity);
  }

  Machine claimed(Machine truth) {
    return new Machine(capacity, speed, truth.constraints());
  }

  Machine usable(Machine truth) {
    List<Integer> smaller =
        IntStream.range(0, capacity.size())
            .mapToObj(r -> Math.min(capacity.get(r), truth.capacity().get(r)))
            .toList();
    return new Machine(smaller, truth.speed(), truth.constraints());
  }
}
