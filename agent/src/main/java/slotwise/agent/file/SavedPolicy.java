package slotwise.agent.file;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import slotwise.agent.Policy;
import slotwise.agent.network.Architecture;
import slotwise.agent.network.Network;
import slotwise.agent.network.NetworkPolicy;
import slotwise.agent.network.Selection;
import slotwise.env.InputException;
import slotwise.env.Sha256;
import slotwise.env.cluster.ClusterLayout;
import slotwise.env.cluster.ClusterState;
import slotwise.env.cluster.Window;
import slotwise.env.observe.Layout;

/**
 * A trained network with all that it needs to act.
 *
 * @param window present in every policy for a cluster
 * @param hidden the width of each hidden layer
 * @param parameters in {@link Architecture}'s order. The policy takes ownership of them
 */
@SuppressWarnings("ArrayRecordComponent") // The accessor copies, and weightsSha256 compares.
public record SavedPolicy(
    Layout<?> layout,
    Optional<Window> window,
    List<Integer> hidden,
    Selection selection,
    Origin origin,
    float[] parameters) {
  public static final String NOT_FOR_CLUSTERS =
      "it batches requests in pipelines, and schedules no jobs";

  public SavedPolicy {
    var architecture = Architecture.of(layout, hidden);
    hidden = architecture.hidden();
    if (hidden.isEmpty() || Collections.min(hidden) < 1 || architecture.isTooLarge()) {
      throw new IllegalArgumentException("it declares absurd layer sizes, " + hidden);
    }
    if (parameters.length != architecture.parameters()) {
      throw new IllegalArgumentException(
          "it declares "
              + architecture.parameters()
              + " parameters and holds "
              + parameters.length);
    }
    for (float parameter : parameters) {
      if (!Float.isFinite(parameter)) {
        throw new IllegalArgumentException("a weight is not finite");
      }
    }
  }

  /** The same weights on another layout with the same inputs. */
  public SavedPolicy withLayout(Layout<?> other) {
    return new SavedPolicy(other, window, hidden, selection, origin, parameters);
  }

  public String networkType() {
    return LayoutType.of(layout).networkType();
  }

  public Architecture architecture() {
    return Architecture.of(layout, hidden);
  }

  @Override
  public float[] parameters() {
    return parameters.clone();
  }

  /** The digest of the parameters as little-endian floats. */
  public String weightsSha256() {
    ByteBuffer bytes =
        ByteBuffer.allocate(parameters.length * Float.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    bytes.asFloatBuffer().put(parameters);
    return Sha256.hex(bytes.array());
  }

  /**
   * Builds the network once. Each call of the supplier gives a policy for one thread.
   *
   * @param typedLayout this policy's own layout, whose type says what state it sees
   */
  public <S> Supplier<Policy<S>> policies(Layout<S> typedLayout) {
    if (!typedLayout.equals(layout)) {
      throw new IllegalArgumentException("This policy has another layout: " + layout);
    }
    var network = new Network(architecture(), layout.grid());
    network.load(parameters);
    return () -> new NetworkPolicy<>(network, typedLayout.newObserver(), selection);
  }

  /** The layout of a policy for a cluster. Any other policy gets an {@link InputException}. */
  public ClusterLayout clusterLayout() {
    if (layout instanceof ClusterLayout cluster) {
      return cluster;
    }
    throw new InputException("The policy does not suit a cluster: " + NOT_FOR_CLUSTERS + ".");
  }

  /** {@link #policies(Layout)} for a cluster. */
  public Supplier<Policy<ClusterState>> policies() {
    return policies(clusterLayout());
  }
}
