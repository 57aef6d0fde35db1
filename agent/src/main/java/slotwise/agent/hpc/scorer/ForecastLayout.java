package slotwise.agent.hpc.scorer;

import java.util.List;
import java.util.Objects;
import slotwise.agent.hpc.DeadlineGuard;
import slotwise.agent.hpc.GuardSetting;
import slotwise.agent.hpc.GuardedLayout;
import slotwise.agent.hpc.PerCluster;
import slotwise.agent.hpc.forecast.Predictor;
import slotwise.agent.network.Network;
import slotwise.env.cluster.ClusterState;
import slotwise.env.hpc.LogState;
import slotwise.env.observe.Observer;

/**
 * Shows a log replay to a scorer, with a learned forecast of each job's run time. Sizes are shares
 * of the cluster, so a policy runs on a cluster of any size. Policy files store the component
 * names.
 *
 * @param resources those of the cluster that it was trained on
 */
public record ForecastLayout(List<String> resources, GuardSetting guard, Predictor predictor)
    implements GuardedLayout {
  public ForecastLayout {
    resources = List.copyOf(resources);
    Objects.requireNonNull(guard, "it has no guard");
    Objects.requireNonNull(predictor, "it has no run-time predictor");
  }

  /** The linear rule that a new network starts as: the least work for its urgency goes first. */
  public static float[] startingRule() {
    return ForecastFeatures.startingRule();
  }

  @Override
  public ForecastLayout withGuard(GuardSetting other) {
    return new ForecastLayout(resources, other, predictor);
  }

  @Override
  public int inputs() {
    return ForecastFeatures.WIDTH;
  }

  @Override
  public int mostActions(ClusterState state) {
    return ForecastObserver.MOST_ROWS;
  }

  @Override
  public Observer<ClusterState> newObserver() {
    Network network = predictor.newNetwork();
    var observers =
        new PerCluster<>(
            state -> new ForecastObserver(state, network, new DeadlineGuard(guard, state)));
    return (cluster, out) -> {
      var state = (LogState) cluster;
      return state.mayFitAny() && observers.of(state).observe(out);
    };
  }
}
