package slotwise.env.cluster;

import java.util.List;
import java.util.Optional;
import slotwise.env.observe.Observer;
import slotwise.env.observe.RowLayout;

/**
 * Shows a log replay to a scorer: a row for each of a few jobs that may start now, and one for
 * moving on. Sizes are shares of the cluster, so a policy runs on a cluster of any size.
 *
 * @param resources those of the cluster that it was trained on
 * @param guardHours see {@link StarvationGuard}; 0 turns the guard off
 */
public record LogLayout(List<String> resources, int guardHours)
    implements ClusterLayout, RowLayout<ClusterState> {
  public static final int MAX_GUARD_HOURS = 10_000;

  /** Why a policy that is not for logs cannot replay one. */
  static final String NOT_FOR_LOGS = "it was not trained on a job log, and this config replays one";

  public LogLayout {
    resources = List.copyOf(resources);
    if (guardHours < 0 || guardHours > MAX_GUARD_HOURS) {
      throw new IllegalArgumentException("it declares an absurd guard");
    }
  }

  @Override
  public int inputs() {
    return LogObserver.WIDTH;
  }

  @Override
  public Observer<ClusterState> newObserver() {
    return new LogObserver(guardHours);
  }

  @Override
  public float[] prior() {
    return LogObserver.prior();
  }

  @Override
  public Optional<String> whyUnsuited(ClusterSpec cluster) {
    return cluster.replaysLog()
        ? Optional.empty()
        : Optional.of(
            "it learned from a job log and needs each user's finished jobs, which only a log replay such as hpc-log keeps");
  }
}
