package slotwise.agent.network;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import slotwise.agent.rules.RandomChoice;
import slotwise.env.cluster.ClusterLayout;
import slotwise.env.cluster.ClusterSimulator;
import slotwise.env.cluster.ClusterSpec;
import slotwise.env.cluster.ClusterState;
import slotwise.env.cluster.ImageLayout;
import slotwise.env.cluster.Objective;
import slotwise.env.cluster.Paper;
import slotwise.env.cluster.Reservations;
import slotwise.env.cluster.ScorerLayout;
import slotwise.env.observe.ImageGrid;
import slotwise.env.observe.Observations;
import slotwise.env.observe.Observer;

class KernelsTest {
  private static final ClusterSpec CLUSTER = ClusterSpec.paper();

  private static float[] randomFloats(int count, RandomGenerator random) {
    float[] values = new float[count];
    for (int i = 0; i < count; i++) {
      values[i] = random.nextFloat() - 0.5f;
    }
    return values;
  }

  private static Observations episode(ClusterLayout layout, RandomGenerator random) {
    var simulator = new ClusterSimulator(CLUSTER, Objective.SLOWDOWN);
    simulator.reset(Paper.JOBS.generate("0", 2, 1, 30, random));
    Observer<ClusterState> observer = layout.newObserver();
    var batch = new Observations();
    while (!simulator.done()) {
      observer.observe(simulator.state(), batch);
      simulator.step(new RandomChoice().choose(simulator.state(), random));
    }
    return batch;
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 7, 20, 32, 49, 100})
  void vectorAndPlainKernelsGiveTheSameBits(int units) {
    assertThat(Network.isVectorised()).isTrue();
    var random = new SplittableRandom(units);
    for (ClusterLayout layout :
        List.of(ImageLayout.of(CLUSTER, true), ScorerLayout.of(CLUSTER, Reservations.ALWAYS))) {
      var architecture = Architecture.of(layout, List.of(units, units + 3));
      float[] parameters = randomFloats(architecture.parameters(), random);
      assertSameScores(architecture, layout.grid(), parameters, episode(layout, random));
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 5, 8, 13})
  void rowsThatBeginAlikeGetTheSameBitsToo(int shared) {
    var random = new SplittableRandom(shared);
    var architecture = new Architecture(13, List.of(32, 9), 1);
    float[] parameters = randomFloats(architecture.parameters(), random);
    float[] context = randomFloats(shared, random);
    var batch = new Observations();
    for (int row = 0; row < 7; row++) {
      int at = batch.addRow(row, context, 13);
      System.arraycopy(randomFloats(13, random), 0, batch.features(), at, 13 - shared);
    }
    assertSameScores(architecture, null, parameters, batch);
  }

  private static void assertSameScores(
      Architecture architecture, ImageGrid grid, float[] parameters, Observations batch) {
    Function<Kernels, float[]> scores =
        kernels -> {
          var network = new Network(kernels, architecture, grid);
          network.load(parameters);
          var activations = new Activations(architecture);
          network.forward(batch, 0, activations);
          return Arrays.copyOf(activations.scores(), batch.scores());
        };
    assertThat(scores.apply(Kernels.BEST)).containsExactly(scores.apply(new PlainKernels()));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 20, 49})
  void vectorAndPlainKernelsGiveTheSameGradient(int units) {
    var random = new SplittableRandom(units);
    ImageLayout layout = ImageLayout.of(CLUSTER, true);
    Observations batch = episode(layout, random);
    float[] deltas = randomFloats(batch.rows() * units + Kernels.SLACK, random);
    Function<Kernels, float[]> gradient =
        kernels -> {
          var table = new CornerTable(kernels, layout.grid(), units);
          table.addGradient(batch, deltas, 0, batch.rows());
          float[] flat = new float[(layout.inputs() + 1) * units];
          table.drainGradient(flat);
          return flat;
        };
    assertThat(gradient.apply(Kernels.BEST)).isEqualTo(gradient.apply(new PlainKernels()));
  }
}
