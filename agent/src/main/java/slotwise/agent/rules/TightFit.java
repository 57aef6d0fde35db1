package slotwise.agent.rules;

import java.util.ArrayList;
import java.util.List;
import slotwise.env.cluster.ClusterState;
import slotwise.env.workload.Jobset;

/**
 * Starts the job and machine with the highest {@code a / duration + tightness - waste + b * size}.
 * Tightness is (free . demand) / (free . free), which is 1 for a job that fills the machine. Waste
 * is what whole ticks add to the run there. Size is in tenths of the mean machine.
 */
public final class TightFit extends IndexRule {
  private static final double[] URGENCY_WEIGHTS = {1, 0.25, 0.5, 0.75, 1.25, 1.5, 2, 4, 16};
  private static final double[] SIZE_WEIGHTS = {0, 0.03, 0.1, 0.3};

  /** The harmonic mean duration at which the weights above apply as they stand. */
  private static final double USUAL_TICKS = 2;

  private final double urgencyWeight;
  private final double sizeWeight;

  public TightFit(double urgencyWeight, double sizeWeight) {
    this.urgencyWeight = urgencyWeight;
    this.sizeWeight = sizeWeight;
  }

  public double urgencyWeight() {
    return urgencyWeight;
  }

  public double sizeWeight() {
    return sizeWeight;
  }

  /** The settings that suit most jobs of such durations. */
  public static TightFit untuned(List<Jobset> training) {
    return new TightFit(Jobset.typicalDuration(training) / USUAL_TICKS, SIZE_WEIGHTS[1]);
  }

  /** The settings to tune, scaled to the durations of the training jobs. */
  static List<Variant<ClusterState>> variants(List<Jobset> training) {
    double scale = Jobset.typicalDuration(training) / USUAL_TICKS;
    List<Variant<ClusterState>> variants = new ArrayList<>();
    for (double urgency : URGENCY_WEIGHTS) {
      for (double size : SIZE_WEIGHTS) {
        variants.add(
            new Variant<>(
                "urgency weight " + urgency * scale + " and size weight " + size,
                () -> new TightFit(urgency * scale, size)));
      }
    }
    return variants;
  }

  @Override
  boolean seesOnlyItsMachine() {
    return true;
  }

  @Override
  protected double priority(ClusterState state, int slot, int machine) {
    double filled = 0;
    double room = 0;
    double size = 0;
    for (int r = 0; r < state.resources(); r++) {
      double free = state.inCommonUnits(state.freeNow(machine, r), r);
      double demand = state.inCommonUnits(state.demand(slot, r), r);
      filled += free * demand;
      room += free * free;
      size += demand;
    }
    double busy = state.runTicks(slot, machine) * state.speed(machine);
    return (urgencyWeight - busy) / state.duration(slot)
        + (room > 0 ? filled / room : 1)
        + sizeWeight * 10 * size / state.meanCapacity(0);
  }
}
