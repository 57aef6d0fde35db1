package slotwise.env.cluster;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import slotwise.env.observe.Observer;
import slotwise.env.observe.RowLayout;

/**
 * One row of features and one score for each legal action, so that the network is indifferent to
 * the order and number of slots and machines.
 *
 * @param tickScale the ticks that a feature counts as 1 on a single machine
 * @param severalMachines whether rows describe a job on one of several machines, or on the only one
 */
public record ScorerLayout(
    List<String> resources, int tickScale, Reservations reservations, boolean severalMachines)
    implements ClusterLayout, RowLayout<ClusterState> {
  public ScorerLayout {
    resources = List.copyOf(resources);
    Objects.requireNonNull(reservations, "reservations");
  }

  public static ScorerLayout of(ClusterSpec cluster, Reservations reservations) {
    return new ScorerLayout(
        cluster.resources(), cluster.horizon(), reservations, cluster.machines().size() > 1);
  }

  @Override
  public boolean isValid(Window window) {
    return tickScale > 0 && !resources.isEmpty();
  }

  @Override
  public int inputs() {
    return severalMachines
        ? MultiMachineObserver.WIDTH
        : SingleMachineObserver.width(resources.size());
  }

  @Override
  public int mostActions(ClusterState state) {
    return 1 + (severalMachines ? Shortlist.MOST : state.slots());
  }

  @Override
  public Observer<ClusterState> newObserver() {
    return severalMachines
        ? new MultiMachineObserver(this, false)
        : new SingleMachineObserver(this);
  }

  @Override
  public Observer<ClusterState> newObserverByColumns() {
    return severalMachines ? new MultiMachineObserver(this, true) : newObserver();
  }

  @Override
  public Optional<String> whyUnsuited(Cluster cluster) {
    if (!(cluster instanceof ClusterSpec)) {
      return Optional.of(NOT_FOR_LOGS);
    }
    if (!severalMachines && cluster.machines().size() > 1) {
      return Optional.of(
          "it knows a single machine, and this cluster has " + cluster.machines().size());
    }
    return whyOtherResources(cluster);
  }
}
