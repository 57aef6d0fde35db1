package slotwise.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtSession;
import com.google.gson.Gson;
import com.google.gson.JsonObject;
import com.google.gson.annotations.SerializedName;
import java.io.IOException;
import java.nio.FloatBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import slotwise.agent.Policy;
import slotwise.agent.file.PolicyFile;
import slotwise.agent.file.SavedPolicy;
import slotwise.agent.network.Selection;
import slotwise.agent.onnx.TestVectors;
import slotwise.env.Environment;
import slotwise.env.cluster.ClusterLayout;
import slotwise.env.cluster.ClusterState;
import slotwise.env.cluster.ImageLayout;
import slotwise.env.cluster.JobFeatures;
import slotwise.env.cluster.Objective;
import slotwise.env.cluster.Paper;
import slotwise.env.cluster.Schedule;
import slotwise.env.hpc.LogSimulator;
import slotwise.env.observe.ImageGrid;
import slotwise.env.observe.Layout;
import slotwise.env.observe.Observations;
import slotwise.env.observe.Observer;
import slotwise.env.observe.Quantities;
import slotwise.env.observe.UserFeatures;
import slotwise.env.pipeline.PipelineSimulator;
import slotwise.env.workload.Jobset;
import slotwise.eval.Evaluator;
import slotwise.eval.Workers;
import slotwise.experiment.Configs;
import slotwise.experiment.Kinds;
import slotwise.experiment.Policies;
import slotwise.experiment.cluster.ClusterExperiment;
import slotwise.experiment.log.LogExperiment;

/** ONNX Runtime drives whole episodes, given only what docs/export.md describes. */
class OnnxExportTest {
  private static final String OLD = "src/test/resources/format-1/";
  private static final OrtEnvironment RUNTIME = OrtEnvironment.getEnvironment();

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "deeprm, SAMPLE",
    "deeprm, ARGMAX",
    "deeprm-paper, SAMPLE",
    "deeprm-paper, ARGMAX",
    "machines, ARGMAX"
  })
  void onnxRuntimeGivesTheNativeSchedules(String name, Selection selection)
      throws IOException, OrtException {
    SavedPolicy trained = Policies.read(name);
    var policy = PolicyVariants.acting(trained, selection);
    PolicyFile.write(policy, folder.resolve("p.policy"));
    Cli.run("export", folder.resolve("p.policy"), "--out", folder.resolve("p.onnx")).succeeded();

    ClusterExperiment experiment =
        Kinds.CLUSTER.experiment(
            Configs.load(name)
                .with(
                    List.of(
                        "workload.steps=50",
                        "eval.jobsets=" + (name.equals("machines") ? 4 : 20))));
    try (OrtSession session = open();
        var workers = new Workers(1)) {
      Map<String, String> metadata = session.getMetadata().getCustomMetadata();
      assertThat(metadata)
          .containsEntry("slotwise.selection", selection.name().toLowerCase(Locale.ROOT));
      ClusterLayout layout =
          new Gson().fromJson(metadata.get("slotwise.layout"), policy.clusterLayout().getClass());
      var evaluator = new Evaluator<>(experiment.testbed(), workers);
      List<Jobset> jobsets = experiment.workloads().test();
      assertThat(placements(evaluator.schedule(() -> onnxPolicy(session, layout), jobsets)))
          .isEqualTo(placements(evaluator.schedule(policy.policies(), jobsets)));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"hpc-log", OLD + "forecast-bundled.policy", OLD + "log-bundled.policy"})
  void theGraphForecastsAndScalesAsTheLogObserverDoes(String name) throws Exception {
    LogExperiment experiment = Kinds.LOG.experiment(Configs.load("hpc-log"));
    SavedPolicy policy = Policies.read(name);
    var simulator = new LogSimulator(experiment.log().cluster(), Objective.BOUNDED_SLOWDOWN);
    simulator.reset(experiment.log().jobs().slice(0, 2_000));

    compareFeatures(name, policy.clusterLayout(), simulator, "docs/onnx-logs.md");
  }

  @ParameterizedTest
  @ValueSource(strings = {"pipelines", OLD + "pipelines-bundled.policy"})
  void theGraphScalesAsThePipelineObserverDoes(String name) throws Exception {
    var experiment =
        Kinds.PIPELINE.experiment(
            Configs.load("pipelines").with(List.of("eval.episodes=1", "workload.arrivalRate=80")));
    var simulator = new PipelineSimulator(experiment.spec());
    simulator.reset(experiment.workloads().test().get(0));

    compareFeatures(
        name, Policies.read(name).pipelineLayout(), simulator, "docs/onnx-pipelines.md");
  }

  /** It compares every third decision, and checks that the manual names each quantity. */
  private <S> void compareFeatures(
      String name, Layout<S> layout, Environment<S, ?> simulator, String manual) throws Exception {
    Cli.run("export", name, "--out", folder.resolve("p.onnx")).succeeded();
    Observer<S> observer = layout.newObserver();
    Policy<S> policy = Policies.read(name).policies(layout).get();
    var random = new SplittableRandom(1);
    Set<String> given = new HashSet<>();
    try (OrtSession session = open()) {
      String[] columns =
          new Gson()
              .fromJson(
                  session.getMetadata().getCustomMetadata().get("slotwise.quantities"),
                  String[].class);
      for (int step = 0; !simulator.done(); step++) {
        var seen = new Observations();
        seen.describeTo(new Quantities());
        if (step % 3 == 0 && observer.observe(simulator.state(), seen) && seen.rows() > 1) {
          // A masked row of zeros pads the others.
          float[][] rows = new float[seen.rows() + 1][columns.length];
          for (int row = 0; row < seen.rows(); row++) {
            Map<String, Float> named = seen.quantities().of(seen.actions()[row]);
            given.addAll(named.keySet());
            for (int column = 0; column < columns.length; column++) {
              rows[row][column] = named.getOrDefault(columns[column], 0f);
            }
          }
          boolean[] mask = new boolean[rows.length];
          Arrays.fill(mask, 0, seen.rows(), true);
          float[][] features = (float[][]) run(session, rows, mask, 0, "features").get(0);
          for (int at = 0; at < seen.rows() * layout.inputs(); at++) {
            float error =
                features[at / layout.inputs()][at % layout.inputs()] - seen.features()[at];
            // A root makes much of a rounding error near 0.
            if (!(Math.abs(error) < 2e-3)) {
              throw new AssertionError("Feature " + at % layout.inputs() + " is off by " + error);
            }
          }
        }
        simulator.step(policy.choose(simulator.state(), random));
      }
      assertThat(given).contains(columns);
      assertThat(Files.readString(Path.of("..", manual)))
          .contains(
              Stream.of(columns)
                  .map(column -> column.substring(column.indexOf('.') + 1) + "`")
                  .toList());
    }
  }

  private record Vectors(String weightsSha256, List<Case> decisions) {}

  @SuppressWarnings("ArrayRecordComponent")
  private record Case(
      List<JsonObject> choices, Inputs inputs, float[] probabilities, long action) {}

  @SuppressWarnings("ArrayRecordComponent")
  private record Inputs(
      @SerializedName(value = "observation", alternate = "quantities") float[][] rows,
      boolean[] mask,
      float draw) {}

  @ParameterizedTest
  @ValueSource(
      strings = {
        "deeprm-paper",
        "deeprm",
        "machines",
        OLD + "machines.policy",
        "hpc-log",
        OLD + "log-bundled.policy",
        "pipelines",
        OLD + "pipelines-bundled.policy"
      })
  void theModelPassesItsTestVectors(String name) throws Exception {
    Path file = folder.resolve("v.json");
    Cli.run("export", name, "--out", folder.resolve("p.onnx"), "--vectors", file).succeeded();

    passes(Policies.read(name), file);
  }

  @ParameterizedTest
  @ValueSource(strings = {"deeprm-paper", "deeprm", "hpc-log"})
  void aUsersFeaturesAreFurtherInputs(String name) throws Exception {
    JobFeatures wait =
        new JobFeatures() {
          @Override
          public int width() {
            return 1;
          }

          @Override
          public void describe(ClusterState state, int slot, int machine, double[] values) {
            values[0] = state.weight(slot);
          }
        };
    SavedPolicy wider =
        Policies.read(name)
            .withInputs(List.of(new UserFeatures<>("Mine.java", "0", 1, () -> wait)));
    float[] weights = wider.parameters();
    weights[wider.architecture().inputs() - 1] = 1;
    var policy =
        new SavedPolicy(
            wider.layout(),
            wider.extraInputs(),
            wider.window(),
            wider.hidden(),
            wider.selection(),
            wider.origin(),
            weights);
    Path file = folder.resolve("v.json");
    PolicyFile.write(policy, folder.resolve("p.policy"));

    Cli.run(
            "export",
            folder.resolve("p.policy"),
            "--out",
            folder.resolve("p.onnx"),
            "--vectors",
            file)
        .refused("need the features of Mine.java");
    Cli.run("export", folder.resolve("p.policy"), "--out", folder.resolve("p.onnx")).succeeded();
    TestVectors.write(policy, file);

    passes(policy, file);
  }

  private void passes(SavedPolicy policy, Path file) throws Exception {
    Vectors vectors = new Gson().fromJson(Files.readString(file), Vectors.class);
    assertThat(vectors.weightsSha256).isEqualTo(policy.weightsSha256());
    assertThat(vectors.decisions.stream().map(Case::action).distinct()).hasSizeGreaterThan(2);
    try (OrtSession session = open()) {
      for (Case vector : vectors.decisions) {
        Inputs in = vector.inputs;
        List<Object> out = run(session, in.rows, in.mask, in.draw, "probabilities", "action");
        assertThat((float[]) out.get(0)).containsExactly(vector.probabilities, within(1e-3f));
        assertThat(vector.choices).hasSameSizeAs(in.mask);
        int action = ((Long) out.get(1)).intValue();
        // Of two equal scores, rounding may favour either.
        assertThat(vector.probabilities[action])
            .isCloseTo(vector.probabilities[(int) vector.action], within(1e-4f));
      }
    }
  }

  private OrtSession open() throws OrtException {
    try (var options = new OrtSession.SessionOptions()) {
      options.setIntraOpNumThreads(1);
      return RUNTIME.createSession(folder.resolve("p.onnx").toString(), options);
    }
  }

  /** These outputs, for a batch of one. */
  private static List<Object> run(
      OrtSession session, float[][] rows, boolean[] mask, float draw, String... outputs)
      throws OrtException {
    Map<String, OnnxTensor> inputs = new HashMap<>();
    for (String name : session.getInputNames()) {
      Object value =
          switch (name) {
            case "mask" -> new boolean[][] {mask};
            case "draw" -> new float[] {draw};
            default -> new float[][][] {rows};
          };
      inputs.put(name, OnnxTensor.createTensor(RUNTIME, value));
    }
    try (OrtSession.Result result = session.run(inputs)) {
      List<Object> values = new ArrayList<>();
      for (String name : outputs) {
        values.add(java.lang.reflect.Array.get(result.get(name).orElseThrow().getValue(), 0));
      }
      return values;
    } finally {
      inputs.values().forEach(OnnxTensor::close);
    }
  }

  @Test
  void exportOverwritesNoPolicy() throws IOException {
    Path file = folder.resolve("p.policy");
    PolicyFile.write(Policies.read("deeprm"), file);
    Cli.run("export", file, "--out", file).refused("would overwrite");
    Cli.run("export", file, "--out", folder.resolve("p.onnx"), "--vectors", file)
        .refused("would overwrite");
  }

  private static List<String> placements(List<Schedule> schedules) {
    return schedules.stream()
        .flatMap(
            schedule ->
                IntStream.range(0, schedule.jobs().size())
                    .mapToObj(job -> schedule.machine(job) + "@" + schedule.start(job)))
        .toList();
  }

  private static <S> Policy<S> onnxPolicy(OrtSession session, Layout<S> layout) {
    Observer<S> observer = layout.newObserver();
    return (state, random) -> {
      var seen = new Observations();
      if (!observer.observe(state, seen)) {
        return Environment.MOVE_ON;
      }
      try {
        return seen.actions()[infer(session, layout, state, seen, random)];
      } catch (OrtException e) {
        throw new AssertionError(e);
      }
    };
  }

  /** The state goes second in a batch of two, and a scorer's rows are padded with a masked one. */
  private static <S> int infer(
      OrtSession session, Layout<S> layout, S state, Observations seen, RandomGenerator random)
      throws OrtException {
    ImageGrid grid = layout.grid();
    int actions = grid == null ? seen.scores() + 1 : seen.scores();
    long[] shape =
        grid == null
            ? new long[] {2, actions, layout.inputs()}
            : new long[] {2, grid.rows(), grid.columns()};
    float[] values =
        layout instanceof ImageLayout image
            ? Paper.pixelsOf(image, (ClusterState) state)
            : Arrays.copyOf(seen.features(), seen.rows() * layout.inputs());
    int each = (int) (shape[1] * shape[2]);
    boolean[][] mask = new boolean[2][actions];
    mask[0][0] = true;
    IntStream.range(0, seen.scores())
        .forEach(i -> mask[1][i] = seen.actions()[i] != Observations.MASKED);

    Map<String, OnnxTensor> inputs = new HashMap<>();
    inputs.put(
        "observation",
        OnnxTensor.createTensor(RUNTIME, FloatBuffer.allocate(2 * each).put(each, values), shape));
    inputs.put("mask", OnnxTensor.createTensor(RUNTIME, mask));
    if (session.getInputNames().contains("draw")) {
      inputs.put("draw", OnnxTensor.createTensor(RUNTIME, new float[] {0.5f, random.nextFloat()}));
    }
    try (OrtSession.Result result = session.run(inputs)) {
      long[] chosen = (long[]) result.get("action").orElseThrow().getValue();
      assertThat(chosen[0]).isZero();
      return (int) chosen[1];
    } finally {
      inputs.values().forEach(OnnxTensor::close);
    }
  }
}
