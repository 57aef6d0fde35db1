package slotwise.agent.file;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import slotwise.agent.Policy;
import slotwise.agent.hpc.scorer.ForecastLayout;
import slotwise.agent.network.Architecture;
import slotwise.agent.network.Network;
import slotwise.agent.network.NetworkPolicy;
import slotwise.agent.network.Selection;
import slotwise.env.InputException;
import slotwise.env.Sha256;
import slotwise.env.cluster.ClusterLayout;
import slotwise.env.cluster.ClusterState;
import slotwise.env.cluster.Window;
import slotwise.env.observe.ExtendedLayout;
import slotwise.env.observe.ExtraInputs;
import slotwise.env.observe.Features;
import slotwise.env.observe.Layout;
import slotwise.env.observe.UserFeatures;
import slotwise.env.pipeline.PacedLayout;
import slotwise.env.pipeline.PipelineLayout;
import slotwise.env.pipeline.PipelineState;

/**
 * A trained network with all that it needs to act.
 *
 * @param extraInputs what the network sees after the layout's own inputs
 * @param window present in every policy for a cluster
 * @param hidden the width of each hidden layer
 * @param parameters in {@link Architecture}'s order. The policy takes ownership of them
 */
@SuppressWarnings("ArrayRecordComponent") // The accessor copies, and weightsSha256 compares.
public record SavedPolicy(
    Layout<?> layout,
    List<ExtraInputs<?>> extraInputs,
    Optional<Window> window,
    List<Integer> hidden,
    Selection selection,
    Origin origin,
    float[] parameters) {
  public static final String NOT_FOR_CLUSTERS =
      "it batches requests in pipelines, and schedules no jobs";

  public SavedPolicy {
    extraInputs = List.copyOf(extraInputs);
    for (ExtraInputs<?> extra : extraInputs) {
      boolean suits = extra instanceof UserFeatures || layout instanceof ClusterLayout;
      if (!suits || extra.width() < 1 || extra.width() > UserFeatures.MAX_WIDTH) {
        throw new IllegalArgumentException("it declares extra inputs that its layout cannot have");
      }
    }
    var architecture = Architecture.of(extended(layout, extraInputs), hidden);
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

  /** A policy without extra inputs. */
  public SavedPolicy(
      Layout<?> layout,
      Optional<Window> window,
      List<Integer> hidden,
      Selection selection,
      Origin origin,
      float[] parameters) {
    this(layout, List.of(), window, hidden, selection, origin, parameters);
  }

  /** The same weights on another layout with the same inputs. */
  public SavedPolicy withLayout(Layout<?> other) {
    return new SavedPolicy(other, extraInputs, window, hidden, selection, origin, parameters);
  }

  /** The user's features that it needs, if any. */
  public Optional<UserFeatures<?>> userFeatures() {
    return extraInputs.stream()
        .filter(UserFeatures.class::isInstance)
        .<UserFeatures<?>>map(UserFeatures.class::cast)
        .findFirst();
  }

  /**
   * This policy with the code of its {@link #userFeatures}, which a file never holds. Only the
   * width is checked here, so the caller answers for its being the class that was trained with.
   *
   * @param code gives an instance for each thread
   */
  public <S> SavedPolicy withFeatures(Supplier<? extends Features<S>> code) {
    UserFeatures<?> needed =
        userFeatures()
            .orElseThrow(() -> new InputException("The policy takes no features of a user's."));
    int width = code.get().width();
    return withInputs(List.of(new UserFeatures<>(needed.name(), needed.sha256(), width, code)));
  }

  /**
   * This policy with these inputs. Those that it lacks get weights of 0, so it acts as before. A
   * user's features take the place of its own, whatever their digest.
   */
  public SavedPolicy withInputs(List<? extends ExtraInputs<?>> wanted) {
    List<ExtraInputs<?>> all = new ArrayList<>(extraInputs);
    for (ExtraInputs<?> inputs : wanted) {
      int at = all.indexOf(inputs instanceof UserFeatures ? userFeatures().orElse(null) : inputs);
      if (at < 0) {
        all.add(inputs);
      } else if (all.set(at, inputs).width() != inputs.width()) {
        throw new InputException(
            "The policy has weights for %d of the features of %s, but their width is now %d."
                .formatted(extraInputs.get(at).width(), extraInputs.get(at), inputs.width()));
      }
    }
    if (all.isEmpty()) {
      return this;
    }
    var wider = (ExtendedLayout<?>) extended(layout, all);
    int[] places = wider.placesOfInputs(extraInputs.size());
    Architecture before = architecture();
    Architecture after = Architecture.of(wider, hidden);
    float[] widened = new float[after.parameters()];
    for (int unit = 0; unit < hidden.get(0); unit++) {
      for (int input = 0; input < places.length; input++) {
        widened[unit * after.inputs() + places[input]] = parameters[unit * places.length + input];
      }
    }
    int rest = before.biasOffset(0);
    System.arraycopy(parameters, rest, widened, after.biasOffset(0), parameters.length - rest);
    return new SavedPolicy(layout, all, window, hidden, selection, origin, widened);
  }

  /** All that the network sees: the layout with the extra inputs. */
  public Layout<?> fullLayout() {
    return extended(layout, extraInputs);
  }

  /** The same for the state of this policy's own layout. */
  public <S> Layout<S> fullLayout(Layout<S> typedLayout) {
    return extended(typedLayout, extraInputs);
  }

  @SuppressWarnings("unchecked") // A policy's extra inputs describe the state of its layout.
  private static <S> Layout<S> extended(Layout<S> layout, List<ExtraInputs<?>> extras) {
    return ExtendedLayout.of(layout, extras.stream().map(extra -> (ExtraInputs<S>) extra).toList());
  }

  public String networkType() {
    return LayoutType.of(layout).networkType();
  }

  public Architecture architecture() {
    return Architecture.of(fullLayout(), hidden);
  }

  @Override
  public float[] parameters() {
    return parameters.clone();
  }

  /** The digest of the parameters as little-endian floats, followed by those of any predictor. */
  public String weightsSha256() {
    List<Float> ofPredictor =
        layout instanceof ForecastLayout own ? own.predictor().parameters() : List.of();
    ByteBuffer bytes =
        ByteBuffer.allocate((parameters.length + ofPredictor.size()) * Float.BYTES)
            .order(ByteOrder.LITTLE_ENDIAN);
    ofPredictor.forEach(bytes.asFloatBuffer().put(parameters)::put);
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
    Layout<S> full = fullLayout(typedLayout);
    var network = new Network(architecture(), full.grid());
    network.load(parameters);
    return () -> new NetworkPolicy<>(network, full.newObserver(), selection);
  }

  /** The layout of a policy for a cluster. Any other policy gets an {@link InputException}. */
  public ClusterLayout clusterLayout() {
    if (layout instanceof ClusterLayout cluster) {
      return cluster;
    }
    throw new InputException("The policy does not suit a cluster: " + NOT_FOR_CLUSTERS + ".");
  }

  /** The layout of a policy for pipelines. Any other policy gets an {@link InputException}. */
  public Layout<PipelineState> pipelineLayout() {
    if (layout instanceof PacedLayout paced) {
      return paced;
    }
    if (layout instanceof PipelineLayout plain) {
      return plain;
    }
    throw new InputException("This " + networkType() + " policy is not for pipelines.");
  }

  /** {@link #policies(Layout)} for a cluster. */
  public Supplier<Policy<ClusterState>> policies() {
    return policies(clusterLayout());
  }
}
