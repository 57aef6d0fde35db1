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
 * @param revised whether it has the last eight features, lets urgent jobs cross the guard's
 *     reservation, corrects overruns and resists gaming. Files that do not say so have none of that
 */
public record ForecastLayout(
    List<String> resources, GuardSetting guard, Predictor predictor, boolean revised)
    implements GuardedLayout {
  public ForecastLayout {
    resources = List.copyOf(resources);
    Objects.requireNonNull(guard, "it has no guard");
    Objects.requireNonNull(predictor, "it has no run-time predictor");
  }

  /** The layout of a new policy. */
  public ForecastLayout(List<String> resources, GuardSetting guard, Predictor predictor) {
    this(resources, guard, predictor, true);
  }

  /** The linear rule that a new network starts as: the least work for its urgency goes first. */
  public float[] startingRule() {
    return ForecastFeatures.startingRule(inputs());
  }

  @Override
  public ForecastLayout withGuard(GuardSetting other) {
    return new ForecastLayout(resources, other, predictor, revised);
  }

  @Override
  public int inputs() {
    return ForecastFeatures.width(revised);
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
            state ->
                new ForecastObserver(
                    state, network, new DeadlineGuard(guard, state, revised), revised));
    return (cluster, out) -> {
      var state = (LogState) cluster;
      return state.mayFitAny() && observers.of(state).observe(out);
    };
  }
}
