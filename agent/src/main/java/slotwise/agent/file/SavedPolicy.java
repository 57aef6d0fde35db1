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
import slotwise.env.cluster.ImageLayout;
import slotwise.env.cluster.LogLayout;
import slotwise.env.observe.Layout;
import slotwise.env.pipeline.PipelineLayout;

/** A trained network with all that it needs to act. */
public final class SavedPolicy {
  public static final String NOT_FOR_CLUSTERS =
      "it batches requests in pipelines, and schedules no jobs";

  private final Layout<?> layout;
  private final Optional<Window> window;
  private final Architecture architecture;
  private final Selection selection;
  private final Origin origin;
  private final float[] parameters;

  /** Takes ownership of the parameters, which are in {@link Architecture}'s order. */
  public SavedPolicy(
      Layout<?> layout,
      Optional<Window> window,
      List<Integer> hidden,
      Selection selection,
      Origin origin,
      float[] parameters) {
    this.layout = layout;
    this.window = window;
    this.architecture = Architecture.of(layout, hidden);
    this.selection = selection;
    this.origin = origin;
    this.parameters = parameters;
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

  public Layout<?> layout() {
    return layout;
  }

  public String networkType() {
    if (layout instanceof PipelineLayout) {
      return "pipelineScorer";
    }
    if (layout instanceof LogLayout) {
      return "logScorer";
    }
    return layout instanceof ImageLayout ? "image" : "scorer";
  }

  /** Every policy for a cluster has one. */
  public Optional<Window> window() {
    return window;
  }

  public Architecture architecture() {
    return architecture;
  }

  public Selection selection() {
    return selection;
  }

  public Origin origin() {
    return origin;
  }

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
    var network = new Network(architecture, layout.grid());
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
