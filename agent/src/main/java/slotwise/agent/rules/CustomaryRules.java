package slotwise.agent.rules;

import slotwise.env.cluster.ClusterState;

/**
 * The textbook rule of each objective. Each starts the job that comes first among those that fit.
 */
final class CustomaryRules {
  private CustomaryRules() {}

  /** Smith's rule (1956), which is the best order for weighted completion time on one processor. */
  static IndexRule weightedShortestFirst() {
    return highest((state, slot, machine) -> state.weight(slot) / state.runTicks(slot, machine));
  }

  /** Jobs without a deadline come last. */
  static IndexRule earliestDeadlineFirst() {
    return highest(
        (state, slot, machine) ->
            -Math.min(state.deadline(slot), LAST + state.rank(slot))
                + 0.5 / state.runTicks(slot, machine));
  }

  /** The response ratio is the slowdown that the job would have if it started now. */
  static IndexRule highestResponseRatioNext() {
    return highest(
        (state, slot, machine) -> (state.waited(slot) + 1.0) / state.runTicks(slot, machine));
  }

  private static final double LAST = 1e15;

  private interface Index {
    double of(ClusterState state, int slot, int machine);
  }

  private static IndexRule highest(Index index) {
    return new IndexRule() {
      @Override
      protected double priority(ClusterState state, int slot, int machine) {
        return index.of(state, slot, machine);
      }

      @Override
      boolean seesOnlyItsMachine() {
        return true;
      }
    };
  }
}
