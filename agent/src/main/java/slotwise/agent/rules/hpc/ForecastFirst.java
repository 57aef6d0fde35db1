package slotwise.agent.rules.hpc;

import java.util.random.RandomGenerator;
import slotwise.agent.Policy;
import slotwise.agent.hpc.DeadlineGuard;
import slotwise.agent.hpc.GuardSetting;
import slotwise.agent.hpc.PerCluster;
import slotwise.agent.hpc.forecast.Crossing;
import slotwise.agent.hpc.forecast.Forecaster;
import slotwise.agent.network.Network;
import slotwise.env.Environment;
import slotwise.env.cluster.ClusterState;
import slotwise.env.hpc.JobHistory;
import slotwise.env.hpc.LogState;
import slotwise.env.hpc.QueueSearch;

/**
 * Starts the job with the least forecast work for its urgency first, under a policy's guard. It is
 * what a policy's predictor gains without the policy, and without the price of resisting gaming.
 */
public final class ForecastFirst implements Policy<ClusterState> {
  private final QueueSearch queue = new QueueSearch(Forecaster.LIGHTEST, 1);
  private final PerCluster<Memory> memories;

  private record Memory(JobHistory.Cursor events, DeadlineGuard guard, Crossing mayStart) {}

  public ForecastFirst(Network predictor, GuardSetting setting) {
    memories =
        new PerCluster<>(
            state -> {
              var forecaster = new Forecaster(state, predictor, false);
              var guard = new DeadlineGuard(setting, state, true);
              return new Memory(
                  state.history().new Cursor(forecaster), guard, new Crossing(guard, forecaster));
            });
  }

  @Override
  public int choose(ClusterState cluster, RandomGenerator random) {
    var state = (LogState) cluster;
    if (!state.mayFitAny()) {
      return Environment.MOVE_ON;
    }
    Memory memory = memories.of(state);
    memory.events().catchUp(state.now());
    memory.guard().update();
    return Guarded.action(state, memory.guard(), queue.first(state, memory.mayStart()));
  }
}
