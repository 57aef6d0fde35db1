package slotwise.env.objective;

import slotwise.env.cluster.ClusterState;
import slotwise.env.cluster.JobFeatures;
import slotwise.env.cluster.Timeline;

/**
 * Describes a start by what is at stake: for the job, for those it would delay, and in the queue.
 */
final class StakeFeatures implements JobFeatures {
  static final int SHARED = 4;

  private final Stake stake;
  private final UrgentJobs urgent;

  StakeFeatures(Stake stake) {
    this.stake = stake;
    urgent = new UrgentJobs(stake);
  }

  @Override
  public int width() {
    return stake.width();
  }

  @Override
  public void beginDecision(ClusterState state) {
    urgent.find(state);
  }

  @Override
  public void describe(ClusterState state, int slot, int machine, double[] values) {
    long earliest = state.earliestStart(slot, machine);
    // An image also shows jobs that cannot be placed.
    long start = earliest == Timeline.NEVER ? state.now() : earliest;
    stake.describe(state, slot, machine, start, values);
    int at = stake.ownWidth();
    values[at] = Stake.rising(urgent.harm(state, slot, machine, start), 1);
    values[at + 1] = Stake.rising(urgent.total() / state.machines(), 2);
    values[at + 2] = 2 * urgent.shareAtStake();
    values[at + 3] = start > state.now() ? Stake.rising(stake.urgency(state, slot), 1) : 0;
  }
}
