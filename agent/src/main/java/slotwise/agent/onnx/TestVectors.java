package slotwise.agent.onnx;

import static slotwise.agent.onnx.VectorEpisode.object;

import com.google.gson.Gson;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import slotwise.agent.file.SavedPolicy;
import slotwise.agent.hpc.GuardedLayout;
import slotwise.agent.network.Activations;
import slotwise.agent.network.Network;
import slotwise.agent.network.Selection;
import slotwise.agent.network.Softmax;
import slotwise.env.Environment;
import slotwise.env.cluster.ClusterLayout;
import slotwise.env.io.WholeFile;
import slotwise.env.observe.ImageGrid;
import slotwise.env.observe.Layout;
import slotwise.env.observe.Observations;
import slotwise.env.observe.Observer;
import slotwise.env.observe.Quantities;

/**
 * Writes decisions of a policy in a made-up episode as JSON: each state, the inputs of the ONNX
 * model, and the action. The actions are those of the Java policy, so they test the model too.
 */
public final class TestVectors<S> {
  /** What a file begins with. */
  public static final String BEGINNING = "{\"slotwiseVectors\":";

  private static final int FORMAT = 1;

  /** No decision is added to a file of so many characters. */
  private static final int ENOUGH = 2_000_000;

  private static final Gson GSON = new Gson();

  private final SavedPolicy policy;
  private final Layout<S> layout;
  private final VectorEpisode<S> episode;
  private final List<String> columns;
  private final Network network;
  private final Activations activations;

  private TestVectors(SavedPolicy policy, Layout<S> plain, VectorEpisode<S> episode) {
    this.policy = policy;
    this.episode = episode;
    layout = policy.fullLayout(plain);
    columns = new PolicyGraph(policy).quantities();
    network = new Network(policy.architecture(), layout.grid());
    network.load(policy.parameters());
    activations = new Activations(policy.architecture());
  }

  /** A policy with a user's features must have been given their code. */
  public static void write(SavedPolicy policy, Path file) {
    TestVectors<?> vectors =
        policy.layout() instanceof ClusterLayout cluster
            ? new TestVectors<>(
                policy,
                cluster,
                cluster instanceof GuardedLayout
                    ? new LogEpisode()
                    : new TickEpisode(cluster, policy.window().orElseThrow()))
            : new TestVectors<>(policy, policy.pipelineLayout(), new PipelineEpisode());
    WholeFile.writeString(file, vectors.json());
  }

  /** It has a line for each decision. */
  private String json() {
    String head =
        GSON.toJson(object("weightsSha256", policy.weightsSha256(), "setup", episode.setup()));
    var json =
        new StringJoiner(
            ",\n",
            BEGINNING + FORMAT + "," + head.substring(1, head.length() - 1) + ",\"decisions\":[\n",
            "\n]}\n");
    Environment<S, ?> simulator = episode.simulator();
    Observer<S> observer = layout.newObserver();
    var random = new Random(1);
    for (int decision = 0; !simulator.done() && json.length() < ENOUGH; ) {
      var seen = new Observations();
      seen.describeTo(new Quantities());
      int action = Environment.MOVE_ON;
      if (observer.observe(simulator.state(), seen)) {
        float[] probabilities = new float[seen.scores()];
        float draw = random.nextFloat();
        int chosen = choose(seen, probabilities, draw);
        action = seen.actions()[chosen];
        if (decision++ % episode.stride() == 0) {
          Map<String, Object> vector = describe(simulator.state(), seen, draw);
          vector.putAll(object("probabilities", probabilities, "action", chosen));
          json.add(GSON.toJson(vector));
        }
      }
      simulator.step(action);
    }
    return json.toString();
  }

  private int choose(Observations seen, float[] probabilities, float draw) {
    network.forward(seen, 0, activations);
    Softmax.probabilities(activations.scores(), seen.actions(), 0, seen.scores(), probabilities);
    return policy.selection() == Selection.ARGMAX
        ? Softmax.argmax(activations.scores(), seen.actions(), 0, seen.scores())
        : Softmax.sample(probabilities, seen.actions(), 0, seen.scores(), draw);
  }

  private Map<String, Object> describe(S state, Observations seen, float draw) {
    int[] actions = Arrays.copyOf(seen.actions(), seen.scores());
    Map<String, Object> inputs =
        object(
            columns.isEmpty() ? PolicyGraph.OBSERVATION : PolicyGraph.QUANTITIES,
            columns.isEmpty() ? observation(seen) : quantities(seen),
            PolicyGraph.MASK,
            IntStream.of(actions).mapToObj(action -> action != Observations.MASKED).toList());
    if (policy.selection() == Selection.SAMPLE) {
      inputs.put(PolicyGraph.DRAW, draw);
    }
    return object(
        "state", episode.state(state),
        "choices", IntStream.of(actions).mapToObj(one -> episode.choice(state, one)).toList(),
        "inputs", inputs);
  }

  private List<float[]> observation(Observations seen) {
    ImageGrid grid = layout.grid();
    float[] values = grid == null ? seen.features() : new float[grid.cells()];
    if (grid != null) {
      grid.draw(seen, 0, values, 0);
    }
    int width = grid == null ? layout.inputs() : grid.columns();
    return IntStream.range(0, grid == null ? seen.rows() : grid.rows())
        .mapToObj(row -> Arrays.copyOfRange(values, row * width, (row + 1) * width))
        .toList();
  }

  private float[][] quantities(Observations seen) {
    int extras = layout.inputs() - policy.layout().inputs();
    float[][] rows = new float[seen.rows()][columns.size()];
    for (int row = 0; row < rows.length; row++) {
      Map<String, Float> named = Objects.requireNonNull(seen.quantities()).of(seen.actions()[row]);
      for (int column = 0; column < columns.size(); column++) {
        rows[row][column] = named.getOrDefault(columns.get(column), 0f);
      }
      int end = (row + 1) * layout.inputs();
      System.arraycopy(seen.features(), end - extras, rows[row], columns.size() - extras, extras);
    }
    return rows;
  }
}
