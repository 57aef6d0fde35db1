package slotwise.env.cluster;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import slotwise.env.observe.ImageGrid;
import slotwise.env.observe.Observer;

/**
 * One row of features and one score for each legal action, so that the network is indifferent to
 * the order and number of slots and machines.
 *
 * @param tickScale the ticks that a feature counts as 1
 */
public record ScorerLayout(List<String> resources, int tickScale, Reservations reservations)
    implements ClusterLayout {
  public ScorerLayout {
    resources = List.copyOf(resources);
    Objects.requireNonNull(reservations, "reservations");
  }

  public static ScorerLayout of(ClusterSpec cluster, Reservations reservations) {
    return new ScorerLayout(cluster.resources(), cluster.horizon(), reservations);
  }

  @Override
  public int inputs() {
    return ScorerObserver.width(resources.size());
  }

  @Override
  public int outputs() {
    return 1;
  }

  @Override
  public @Nullable ImageGrid grid() {
    return null;
  }

  @Override
  public Observer<ClusterState> newObserver() {
    return new ScorerObserver(this);
  }

  @Override
  public Optional<String> whyUnsuited(ClusterSpec cluster) {
    return cluster.resources().equals(resources)
        ? Optional.empty()
        : Optional.of(
            "it knows the resources "
                + resources
                + ", and this cluster has "
                + cluster.resources());
  }
}
