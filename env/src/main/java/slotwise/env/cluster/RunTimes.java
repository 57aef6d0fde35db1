package slotwise.env.cluster;

import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;

/** {@link Machine#runTicks} from a table, since a search asks it of every machine. */
final class RunTimes {
  private static final int TABULATED = 128;

  private final Machine[] machines;
  private final int[][] ticks; // [machine][duration]; machines of one speed share a row.

  RunTimes(Machine[] machines) {
    this.machines = machines;
    Map<Double, int[]> bySpeed = new HashMap<>();
    ticks = new int[machines.length][];
    for (int m = 0; m < machines.length; m++) {
      Machine machine = machines[m];
      ticks[m] =
          bySpeed.computeIfAbsent(
              machine.speed(),
              unused -> IntStream.range(0, TABULATED).map(machine::runTicks).toArray());
    }
  }

  int of(int machine, int duration) {
    return duration < TABULATED ? ticks[machine][duration] : machines[machine].runTicks(duration);
  }
}
