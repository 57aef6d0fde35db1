package slotwise.agent.hpc;

import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import slotwise.env.cluster.Cluster;
import slotwise.env.cluster.ClusterLayout;
import slotwise.env.cluster.ClusterState;
import slotwise.env.hpc.HpcCluster;
import slotwise.env.hpc.LogState;
import slotwise.env.observe.Observer;
import slotwise.env.observe.RowLayout;

/**
 * Shows a log replay to a scorer: a row for each of a few jobs that may start now, and one for
 * moving on. Sizes are shares of the cluster, so a policy runs on a cluster of any size.
 *
 * @param resources those of the cluster that it was trained on
 * @param guardHours the oldest job's deadline, which stretches in a backlog; 0 turns the guard off
 */
public record LogLayout(List<String> resources, int guardHours)
    implements ClusterLayout, RowLayout<ClusterState> {
  public static final int MAX_GUARD_HOURS = 10_000;

  public LogLayout {
    resources = List.copyOf(resources);
    if (guardHours < 0 || guardHours > MAX_GUARD_HOURS) {
      throw new IllegalArgumentException("it declares an absurd guard");
    }
  }

  @Override
  public int inputs() {
    return LogFeatures.WIDTH;
  }

  @Override
  public Observer<ClusterState> newObserver() {
    // Training shows one observer several clusters in turn, and each has a past of its own.
    var byCluster = new IdentityHashMap<LogState, LogObserver>();
    Function<LogState, LogObserver> assemble =
        state ->
            new LogObserver(
                state,
                new RunHistory(state.history()),
                new DeadlineGuard(guardHours, state.history()));
    return (cluster, out) -> {
      var state = (LogState) cluster;
      return state.mayFitAny() && byCluster.computeIfAbsent(state, assemble).observe(out);
    };
  }

  @Override
  public float[] prior() {
    return LogFeatures.prior();
  }

  @Override
  public Optional<String> whyUnsuited(Cluster cluster) {
    return cluster instanceof HpcCluster
        ? Optional.empty()
        : Optional.of(
            "it learned from a job log and needs each user's finished jobs, which only a log replay such as hpc-log keeps");
  }
}
