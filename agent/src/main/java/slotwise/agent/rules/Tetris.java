package slotwise.agent.rules;

import java.util.Arrays;
import java.util.List;
import slotwise.env.cluster.ClusterState;

/**
 * Mixes packing with shortest job first, as Tetris does (Grandl et al., SIGCOMM 2014). Both terms
 * lie between 0 and 1. Weight 0 is SJF, and weight 1 is DeepRM's Packer.
 */
public final class Tetris extends IndexRule {
  private static final double[] PACKING_WEIGHTS = {
    0, 0.001, 0.01, 0.03, 0.1, 0.2, 0.3, 0.5, 0.6, 0.7, 0.8, 0.9, 1
  };

  private final double packingWeight;

  public Tetris(double packingWeight) {
    this.packingWeight = packingWeight;
  }

  static List<Variant<ClusterState>> variants() {
    return Arrays.stream(PACKING_WEIGHTS)
        .mapToObj(
            weight ->
                new Variant<ClusterState>("packing weight " + weight, () -> new Tetris(weight)))
        .toList();
  }

  @Override
  boolean seesOnlyItsMachine() {
    return true;
  }

  @Override
  protected double priority(ClusterState state, int slot, int machine) {
    double alignment = 0;
    double perfect = 0;
    for (int r = 0; r < state.resources(); r++) {
      double capacity = state.inCommonUnits(state.capacity(machine, r), r);
      alignment +=
          state.inCommonUnits(state.freeNow(machine, r), r)
              * state.inCommonUnits(state.demand(slot, r), r);
      perfect += capacity * capacity;
    }
    return packingWeight * alignment / perfect
        + (1 - packingWeight) / state.runTicks(slot, machine);
  }
}
