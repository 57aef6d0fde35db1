package slotwise.train.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static slotwise.train.bench.DeviceOutputs.relativeError;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.deeplearning4j.nn.multilayer.MultiLayerNetwork;
import org.deeplearning4j.nn.workspace.LayerWorkspaceMgr;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.nd4j.linalg.api.buffer.DataType;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;
import org.nd4j.linalg.learning.config.NoOp;
import slotwise.agent.network.Architecture;
import slotwise.env.cluster.ClusterLayout;
import slotwise.env.cluster.ClusterState;
import slotwise.env.observe.Observations;
import slotwise.env.workload.Jobset;
import slotwise.eval.Workers;
import slotwise.train.Fixtures;
import slotwise.train.algorithm.AlgorithmName;
import slotwise.train.algorithm.TrainingConfig;
import slotwise.train.bench.DenseDl4j;
import slotwise.train.bench.SampleBatch;
import slotwise.train.learner.Dl4jNetworks;
import slotwise.train.learner.Learner;
import slotwise.train.rollout.Collector;
import slotwise.train.rollout.TrainingTask;

/** Engines against DL4J's own dense layers on drawn pixels. */
class EngineTest {
  private static final int ROWS = 4500; // More than one chunk, and no multiple of anything.

  static Stream<Arguments> engines() {
    Device.Factory cpu = CpuDevice::new;
    Device.Factory batched = Nd4jDevice::new;
    return Stream.of(cpu, batched)
        .flatMap(
            devices -> Stream.of(Arguments.of("image", devices), Arguments.of("scorer", devices)));
  }

  /** A learner whose biases and last layer are as large as its other weights. */
  private static Learner learner(ClusterLayout layout) {
    TrainingConfig config = Fixtures.config(0, 1, 0.01);
    var learner = config.newLearner(layout);
    learner.restore(randomFloats(learner.parameters().length, 0.3f), learner.updaterState());
    return learner;
  }

  private static float[] randomFloats(int count, float size) {
    var random = new SplittableRandom(count);
    float[] values = new float[count];
    for (int i = 0; i < count; i++) {
      values[i] = random.nextFloat(-size, size);
    }
    return values;
  }

  @ParameterizedTest
  @MethodSource("engines")
  void scoresAndGradientEqualDenseDl4j(String network, Device.Factory devices) {
    ClusterLayout layout = Fixtures.layout(network);
    Learner learner = learner(layout);
    Architecture architecture = learner.architecture();
    Observations batch = SampleBatch.of(Fixtures.task(network), ROWS);
    float[] scoreGradients = randomFloats(batch.scores(), 1);

    MultiLayerNetwork dense =
        Dl4jNetworks.build(
            architecture, new NoOp(), learner.parameters(), Dl4jNetworks.rawScores());
    dense.setInput(DenseDl4j.inputs(batch, layout));
    float[] expectedScores =
        dense.feedForward(true, false).get(architecture.layers()).dup('c').data().asFloat();
    dense.backpropGradient(
        Nd4j.create(scoreGradients, new long[] {batch.rows(), layout.outputs()}, 'c'),
        LayerWorkspaceMgr.noWorkspaces());
    float[] expected = dense.getFlattenedGradients().data().asFloat();

    try (Device device = devices.open(learner, layout.grid())) {
      device.refresh();
      Engine engine = device.newEngine();
      for (int round = 0; round < 2; round++) { // The second shows that draining leaves nothing.
        float[] gradient = new float[expected.length];
        engine.forward(batch, 0);
        assertThat(relativeError(engine.scores(), expectedScores, 0, batch.scores()))
            .isLessThan(1e-5);
        engine.backward(batch, scoreGradients);
        engine.drainGradient(gradient);
        for (int layer = 0; layer < architecture.layers(); layer++) {
          int biases = architecture.biasOffset(layer);
          assertThat(relativeError(gradient, expected, architecture.weightOffset(layer), biases))
              .isLessThan(1e-4);
          assertThat(
                  relativeError(gradient, expected, biases, architecture.weightOffset(layer + 1)))
              .isLessThan(1e-4);
        }
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"image", "scorer"})
  void theBatchedPathGivesTheDefaultPathsPolicyGradient(String network) {
    TrainingTask<ClusterState, Jobset> task = Fixtures.task(network);
    Learner learner = learner(Fixtures.layout(network));
    List<Jobset> workloads = task.workloads().validation().subList(0, 12);
    List<float[]> gradients = new ArrayList<>();
    for (Device device :
        List.of(
            new CpuDevice(learner, task.layout().grid()),
            new Nd4jDevice(learner, task.layout().grid()))) {
      try (var workers = new Workers(2)) {
        device.refresh();
        float[] gradient = new float[learner.parameters().length];
        AlgorithmName.REINFORCE
            .create(Fixtures.config(0, 1, 0.01), new Collector<>(task, device, workers))
            .gradient(workloads, 0, learner.parameters(), gradient);
        gradients.add(gradient);
      }
    }
    assertThat(relativeError(gradients.get(1), gradients.get(0), 0, gradients.get(0).length))
        .isLessThan(1e-4);
  }

  @ParameterizedTest
  @MethodSource("engines")
  void theGradientMatchesFiniteDifferences(String network, Device.Factory devices) {
    ClusterLayout layout = Fixtures.layout(network);
    Learner learner = learner(layout);
    Observations batch = SampleBatch.of(Fixtures.task(network), 40);
    float[] scoreGradients = randomFloats(batch.scores(), 1);
    float[] parameters = learner.parameters().clone();
    float[] gradient = new float[parameters.length];
    try (Device device = devices.open(learner, layout.grid())) {
      device.refresh();
      Engine engine = device.newEngine();
      engine.forward(batch, 0);
      engine.backward(batch, scoreGradients);
      engine.drainGradient(gradient);
    }

    // In double precision the step can be small enough to cross no kink of a ReLU.
    MultiLayerNetwork exact =
        Dl4jNetworks.build(learner.architecture(), new NoOp(), parameters, Dl4jNetworks.rawScores())
            .convertDataType(DataType.DOUBLE);
    INDArray inputs = DenseDl4j.inputs(batch, layout).castTo(DataType.DOUBLE);
    INDArray weights =
        Nd4j.create(scoreGradients, new long[] {batch.rows(), layout.outputs()}, 'c')
            .castTo(DataType.DOUBLE);
    int[] used = IntStream.range(0, gradient.length).filter(i -> gradient[i] != 0).toArray();
    assertThat(used.length).isGreaterThan(500);
    for (int k = used.length - 1; k >= 0; k -= Math.max(7, (used.length - k) / 10)) {
      int i = used[k];
      double[] loss = new double[2];
      for (int side = 0; side < 2; side++) {
        exact.params().putScalar(i, parameters[i] + (side - 0.5) * 1e-7);
        loss[side] = exact.output(inputs).mul(weights).sumNumber().doubleValue();
      }
      exact.params().putScalar(i, parameters[i]);
      assertThat((double) gradient[i]).isCloseTo((loss[1] - loss[0]) / 1e-7, within(1e-4));
    }
  }
}
