package slotwise.env.cluster;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Averages over a cluster's machines and its queue, none of which grows with the number of
 * machines.
 */
final class ClusterSummary {
  /** Ticks from now at which room is measured: what is free, and what is held for long. */
  static final int[] LOOK_AHEAD = {0, 1, 4};

  final float[] meanCapacity;

  /** The free share of each resource now, with machines weighted by speed. */
  final float[] freeShare;

  /** The waiting demand for each resource, as a share of the cluster. */
  final float[] waitingShare;

  /** At each look-ahead, the mean of the machines' scarcest free resource, in mean machines. */
  final float[] room = new float[LOOK_AHEAD.length];

  float meanSpeed;
  float topSpeed;

  /** The sum of 1 / duration over waiting jobs, for each machine. */
  float urgency;

  private final float[] throughput;
  private @Nullable ClusterSpec measured;

  ClusterSummary(int resources) {
    meanCapacity = new float[resources];
    freeShare = new float[resources];
    waitingShare = new float[resources];
    throughput = new float[resources];
  }

  @SuppressWarnings("ReferenceEquality") // Comparing specs by value would cost more than measuring.
  void useMachinesOf(ClusterState state) {
    if (measured != state.spec()) {
      measureMachines(state);
      measured = state.spec();
    }
  }

  void update(ClusterState state) {
    measureRoom(state);
    measureQueue(state);
  }

  /** The least that is free of any resource in a segment, in mean machines. */
  float roomIn(Timeline timeline, int segment) {
    float least = Float.MAX_VALUE;
    for (int r = 0; r < meanCapacity.length; r++) {
      least = Math.min(least, timeline.free(segment, r) / meanCapacity[r]);
    }
    return least;
  }

  private void measureMachines(ClusterState state) {
    List<Machine> machines = state.spec().machines();
    meanSpeed = (float) machines.stream().mapToDouble(Machine::speed).average().orElseThrow();
    topSpeed = (float) machines.stream().mapToDouble(Machine::speed).max().orElseThrow();
    Arrays.fill(throughput, 0f);
    for (int r = 0; r < meanCapacity.length; r++) {
      meanCapacity[r] = state.spec().totalCapacity(r) / (float) machines.size();
      for (Machine machine : machines) {
        throughput[r] += (float) (machine.capacity().get(r) * machine.speed());
      }
    }
  }

  private void measureRoom(ClusterState state) {
    Arrays.fill(freeShare, 0f);
    Arrays.fill(room, 0f);
    float perMachine = 1f / state.machines();
    for (int machine = 0; machine < state.machines(); machine++) {
      Timeline timeline = state.timeline(machine);
      for (int r = 0; r < freeShare.length; r++) {
        freeShare[r] += state.freeNow(machine, r) * (float) state.speed(machine) / throughput[r];
      }
      for (int i = 0; i < room.length; i++) {
        room[i] += perMachine * roomIn(timeline, timeline.segmentAt(state.now() + LOOK_AHEAD[i]));
      }
    }
  }

  private void measureQueue(ClusterState state) {
    Arrays.fill(waitingShare, 0f);
    urgency = 0;
    for (int i = 0; i < state.filledSlots(); i++) {
      int slot = state.filledSlot(i);
      urgency += 1f / state.duration(slot);
      for (int r = 0; r < waitingShare.length; r++) {
        waitingShare[r] += state.demand(slot, r);
      }
    }
    urgency /= state.machines();
    for (int r = 0; r < waitingShare.length; r++) {
      waitingShare[r] /= meanCapacity[r] * state.machines();
    }
  }
}
