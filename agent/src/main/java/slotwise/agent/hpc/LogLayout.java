package slotwise.agent.hpc;

import java.util.List;
import slotwise.env.cluster.ClusterState;
import slotwise.env.hpc.LogState;
import slotwise.env.observe.Observer;

/**
 * Shows a log replay to a scorer: a row for each of a few jobs that may start now, and one for
 * moving on. Sizes are shares of the cluster, so a policy runs on a cluster of any size.
 *
 * @param resources those of the cluster that it was trained on
 * @param guardHours see {@link GuardSetting#hours}
 */
public record LogLayout(List<String> resources, int guardHours) implements GuardedLayout {

  public LogLayout {
    resources = List.copyOf(resources);
    var unused = new GuardSetting(guardHours);
  }

  @Override
  public GuardSetting guard() {
    return new GuardSetting(guardHours);
  }

  @Override
  public LogLayout withGuard(GuardSetting guard) {
    return new LogLayout(resources, guard.hours());
  }

  @Override
  public int inputs() {
    return LogFeatures.WIDTH;
  }

  @Override
  public int mostActions(ClusterState state) {
    return LogObserver.MOST_ROWS;
  }

  @Override
  public Observer<ClusterState> newObserver() {
    var observers =
        new PerCluster<>(
            state ->
                new LogObserver(
                    state,
                    new RunHistory(state.history()),
                    new DeadlineGuard(guard(), state, false)));
    return (cluster, out) -> {
      var state = (LogState) cluster;
      return state.mayFitAny() && observers.of(state).observe(out);
    };
  }

  @Override
  public float[] prior() {
    return LogFeatures.prior();
  }
}
