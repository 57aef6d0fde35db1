package slotwise.env.cluster;

import java.util.ArrayList;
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

  List<Machine> claimed(List<Machine> truth) {
    return replaced(truth, capacity, speed);
  }

  List<Machine> usable(List<Machine> truth) {
    List<Integer> smaller =
        IntStream.range(0, capacity.size())
            .mapToObj(r -> Math.min(capacity.get(r), truth.get(machine).capacity().get(r)))
            .toList();
    return replaced(truth, smaller, truth.get(machine).speed());
  }

  private List<Machine> replaced(List<Machine> truth, List<Integer> size, double itsSpeed) {
    List<Machine> machines = new ArrayList<>(truth);
    machines.set(machine, new Machine(size, itsSpeed, truth.get(machine).constraints()));
    return machines;
  }
}
