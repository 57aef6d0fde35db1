import slotwise.agent.rules.IndexRule;
import slotwise.env.cluster.ClusterState;

/** A rule of your own. Run it with: slotwise eval deeprm --policy examples/SmallestArea.java */
public final class SmallestArea extends IndexRule {
  @Override
  protected double priority(ClusterState state, int slot, int machine) {
    double demand = 0;
    for (int resource = 0; resource < state.resources(); resource++) {
      demand += state.demand(slot, resource);
    }
    return -demand * state.runTicks(slot, machine);
  }
}
