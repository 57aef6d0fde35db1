package slotwise.eval;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.function.Supplier;
import slotwise.agent.Policy;
import slotwise.env.cluster.ClusterState;

/** Checks that what a rule keeps between choices only saves it time. */
final class Memory {
  private Memory() {}

  /** One instance of the rule, each of whose choices must be that of a new instance. */
  static Policy<ClusterState> checked(Supplier<Policy<ClusterState>> rule) {
    Policy<ClusterState> kept = rule.get();
    return (state, random) -> {
      int action = kept.choose(state, random);
      assertThat(action).isEqualTo(rule.get().choose(state, random));
      return action;
    };
  }
}
