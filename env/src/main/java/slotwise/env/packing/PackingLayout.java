package slotwise.env.packing;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import slotwise.env.cluster.Cluster;
import slotwise.env.cluster.ClusterLayout;
import slotwise.env.cluster.ClusterSpec;
import slotwise.env.cluster.ClusterState;
import slotwise.env.cluster.Reservations;
import slotwise.env.cluster.Window;
import slotwise.env.observe.Observer;
import slotwise.env.observe.RowLayout;

/**
 * Shows a scorer every distinct job on every machine that has room for it, and moving on. It is
 * made for work that never stops, and runs on any number of machines and slots.
 *
 * @param typicalDuration the duration that features count as usual
 * @param slotsPerMachine of the cluster that it was trained on; a longer queue counts as a backlog
 */
public record PackingLayout(
    List<String> resources, int typicalDuration, double slotsPerMachine, Reservations reservations)
    implements ClusterLayout, RowLayout<ClusterState> {

  public PackingLayout {
    resources = List.copyOf(resources);
    Objects.requireNonNull(reservations, "reservations");
  }

  public static PackingLayout of(
      ClusterSpec cluster, int typicalDuration, Reservations reservations) {
    double slots = cluster.slots() / (double) cluster.machines().size();
    return new PackingLayout(cluster.resources(), typicalDuration, slots, reservations);
  }

  @Override
  public boolean isValid(Window window) {
    return typicalDuration > 0 && slotsPerMachine > 0 && !resources.isEmpty();
  }

  @Override
  public int inputs() {
    return PackingObserver.WIDTH;
  }

  @Override
  public int mostActions(ClusterState state) {
    return 1 + Placements.most(state);
  }

  @Override
  public Observer<ClusterState> newObserver() {
    return new PackingObserver(this, false);
  }

  @Override
  public Observer<ClusterState> newObserverByColumns() {
    return new PackingObserver(this, true);
  }

  /**
   * The weights with which a linear score acts as the tight-fit rule with these settings.
   *
   * @param reserves whether it takes a later start that is on offer, or would sooner move on
   */
  public float[] tightFit(double urgencyWeight, double sizeWeight, boolean reserves) {
    return PackingObserver.tightFit(
        urgencyWeight / timeUnit(), 10 * sizeWeight, resources.size(), reserves);
  }

  float timeUnit() {
    return typicalDuration / 2f;
  }

  @Override
  public Optional<String> whyUnsuited(Cluster cluster) {
    return cluster instanceof ClusterSpec ? whyOtherResources(cluster) : Optional.of(NOT_FOR_LOGS);
  }
}
