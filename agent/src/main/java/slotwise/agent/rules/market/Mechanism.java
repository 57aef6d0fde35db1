package slotwise.agent.rules.market;

import slotwise.agent.Policy;
import slotwise.env.cluster.ClusterState;

/** A rule that also settles payments. They are reported, and change no schedule. */
public interface Mechanism extends Policy<ClusterState> {
  /** The payments since the episode began. */
  Ledger ledger();

  @Override
  default void beginEpisode() {
    ledger().clear();
  }
}
