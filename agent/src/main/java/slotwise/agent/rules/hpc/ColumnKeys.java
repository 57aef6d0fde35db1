package slotwise.agent.rules.hpc;

import java.util.random.RandomGenerator;
import slotwise.agent.Policy;
import slotwise.agent.hpc.PerCluster;
import slotwise.env.cluster.ClusterState;
import slotwise.env.hpc.JobHistory;
import slotwise.env.hpc.JobListener;
import slotwise.env.hpc.LogState;

/**
 * Gives each job that arrives the number that an order of the queue takes from its columns, before
 * the rule decides. A search can then pass over most of a deep queue.
 */
final class ColumnKeys implements Policy<ClusterState> {
  /** It must not change while the job waits. */
  interface JobKey {
    double of(LogState state, int slot);
  }

  private final Policy<ClusterState> rule;
  private final PerCluster<JobHistory.Cursor> events;

  ColumnKeys(Policy<ClusterState> rule, JobKey key) {
    this.rule = rule;
    events = new PerCluster<>(state -> state.history().new Cursor(new NewJobs(state, key)));
  }

  @Override
  public int choose(ClusterState state, RandomGenerator random) {
    events.of((LogState) state).catchUp(state.now());
    return rule.choose(state, random);
  }

  private record NewJobs(LogState state, JobKey key) implements JobListener {
    @Override
    public void reset() {}

    @Override
    public void submitted(int job) {
      int slot = state.history().slot(job);
      if (slot != LogState.NONE) {
        state.setWeight(slot, (float) key.of(state, slot));
      }
    }
  }
}
