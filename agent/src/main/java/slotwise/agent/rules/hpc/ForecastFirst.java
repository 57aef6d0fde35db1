package slotwise.agent.rules.hpc;

import java.util.random.RandomGenerator;
import slotwise.agent.Policy;
import slotwise.agent.hpc.GuardSetting;
import slotwise.agent.hpc.PerCluster;
import slotwise.agent.hpc.forecast.Forecaster;
import slotwise.agent.network.Network;
import slotwise.env.cluster.ClusterState;
import slotwise.env.hpc.JobHistory;
import slotwise.env.hpc.LogState;

/**
 * Starts the job with the least forecast work for its urgency first, under the guard. It is what a
 * policy's predictor gains without the policy.
 */
public final class ForecastFirst implements Policy<ClusterState> {
  private final PerCluster<JobHistory.Cursor> forecasters;
  private final Guarded lightestFirst;

  public ForecastFirst(Network predictor, GuardSetting guard) {
    forecasters =
        new PerCluster<>(state -> state.history().new Cursor(new Forecaster(state, predictor)));
    lightestFirst = new Guarded(Forecaster.LIGHTEST, guard);
  }

  @Override
  public int choose(ClusterState cluster, RandomGenerator random) {
    forecasters.of((LogState) cluster).catchUp(cluster.now());
    return lightestFirst.choose(cluster, random);
  }
}
