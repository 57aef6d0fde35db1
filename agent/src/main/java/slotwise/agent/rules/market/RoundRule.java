package slotwise.agent.rules.market;

import java.util.random.RandomGenerator;
import slotwise.agent.Policy;
import slotwise.env.Environment;
import slotwise.env.cluster.ClusterSpec;
import slotwise.env.cluster.ClusterState;

/** Settles several starts at once and makes them one by one. Rounds repeat until no job fits. */
abstract class RoundRule implements Policy<ClusterState> {
  private final int[] planned;
  private int size;
  private int made;

  RoundRule(ClusterSpec cluster) {
    planned = new int[cluster.slots()];
  }

  /** Calls {@link #start} for jobs that can all start now. */
  abstract void planRound(ClusterState state);

  final void start(int action) {
    planned[size++] = action;
  }

  @Override
  public final int choose(ClusterState state, RandomGenerator random) {
    if (made == size) {
      made = 0;
      size = 0;
      planRound(state);
    }
    return made < size ? planned[made++] : Environment.MOVE_ON;
  }
}
