import slotwise.agent.rules.IndexRule;
import slotwise.env.cluster.ClusterState;

/** A baseline of your own: of the jobs that fit, it starts the one that has waited longest. */
public class LongestWait extends IndexRule {
  @Override
  protected double priority(ClusterState state, int slot, int machine) {
    return state.waited(slot);
  }
}
