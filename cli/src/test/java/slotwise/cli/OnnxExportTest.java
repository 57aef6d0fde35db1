package slotwise.cli;

import static org.assertj.core.api.Assertions.assertThat;

import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtSession;
import com.google.gson.Gson;
import java.io.IOException;
import java.nio.FloatBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import slotwise.agent.Policy;
import slotwise.agent.file.PolicyFile;
import slotwise.agent.file.SavedPolicy;
import slotwise.agent.network.Selection;
import slotwise.env.Environment;
import slotwise.env.cluster.ClusterLayout;
import slotwise.env.cluster.ClusterState;
import slotwise.env.cluster.ImageLayout;
import slotwise.env.cluster.Paper;
import slotwise.env.cluster.Schedule;
import slotwise.env.observe.ImageGrid;
import slotwise.env.observe.Layout;
import slotwise.env.observe.Observations;
import slotwise.env.observe.Observer;
import slotwise.env.pipeline.Requests;
import slotwise.env.workload.Jobset;
import slotwise.eval.Evaluator;
import slotwise.eval.Workers;
import slotwise.experiment.Configs;
import slotwise.experiment.Kinds;
import slotwise.experiment.Policies;
import slotwise.experiment.config.Config;
import slotwise.experiment.jobs.JobsExperiment;
import slotwise.experiment.log.LogKeys;

/** ONNX Runtime drives whole episodes, given only what docs/export.md describes. */
class OnnxExportTest {
  private static final OrtEnvironment RUNTIME = OrtEnvironment.getEnvironment();

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "deeprm, SAMPLE",
    "deeprm, ARGMAX",
    "deeprm-paper, SAMPLE",
    "deeprm-paper, ARGMAX",
    "machines, ARGMAX",
    "hpc-log, ARGMAX"
  })
  void onnxRuntimeGivesTheNativeSchedules(String name, Selection selection)
      throws IOException, OrtException {
    SavedPolicy trained = Policies.read(name);
    var policy = PolicyVariants.acting(trained, selection);
    PolicyFile.write(policy, folder.resolve("p.policy"));
    Cli.run("export", folder.resolve("p.policy"), "--out", folder.resolve("p.onnx")).succeeded();

    Config settings = Configs.load(name);
    var experiment =
        (JobsExperiment<?>)
            Kinds.of(settings)
                .experiment(
                    settings.schema() == LogKeys.SCHEMA
                        ? settings
                        : settings.with(
                            List.of(
                                "workload.steps=50",
                                "eval.jobsets=" + (name.equals("machines") ? 4 : 20))));
    try (OrtSession session = RUNTIME.createSession(folder.resolve("p.onnx").toString());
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

  @Test
  void onnxRuntimeGivesTheNativeBatches() throws IOException, OrtException {
    Cli.run("export", "pipelines", "--out", folder.resolve("p.onnx")).succeeded();
    var experiment =
        Kinds.PIPELINE.experiment(Configs.load("pipelines").with(List.of("eval.episodes=1")));
    List<Requests> episodes = experiment.workloads().test();
    try (OrtSession session = RUNTIME.createSession(folder.resolve("p.onnx").toString());
        var workers = new Workers(1)) {
      var evaluator = new Evaluator<>(experiment.testbed(), workers);
      assertThat(
              evaluator
                  .schedule(() -> onnxPolicy(session, experiment.layout()), episodes)
                  .get(0)
                  .batches())
          .isEqualTo(
              evaluator
                  .schedule(Policies.read("pipelines").policies(experiment.layout()), episodes)
                  .get(0)
                  .batches());
    }
  }

  @Test
  void exportOverwritesNoPolicy() throws IOException {
    Path file = folder.resolve("p.policy");
    PolicyFile.write(Policies.read("deeprm"), file);
    Cli.run("export", file, "--out", file).refused("would overwrite");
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
