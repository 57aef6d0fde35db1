package slotwise.agent.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.google.gson.JsonObject;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import slotwise.agent.network.Activations;
import slotwise.agent.network.Architecture;
import slotwise.agent.network.Network;
import slotwise.agent.network.Selection;
import slotwise.env.Environment;
import slotwise.env.InputException;
import slotwise.env.cluster.ClusterLayout;
import slotwise.env.cluster.ClusterSimulator;
import slotwise.env.cluster.ClusterSpec;
import slotwise.env.cluster.ClusterState;
import slotwise.env.cluster.ImageLayout;
import slotwise.env.cluster.JobFeatures;
import slotwise.env.cluster.Machine;
import slotwise.env.cluster.Objective;
import slotwise.env.cluster.Reservations;
import slotwise.env.cluster.ScorerLayout;
import slotwise.env.cluster.Window;
import slotwise.env.observe.ExtendedLayout;
import slotwise.env.observe.ExtraInputs;
import slotwise.env.observe.Features;
import slotwise.env.observe.Layout;
import slotwise.env.observe.Observations;
import slotwise.env.observe.UserFeatures;
import slotwise.env.packing.PackingLayout;
import slotwise.env.workload.Jobset;

class ExtraInputsTest {
  private static final ClusterSpec CLUSTER =
      new ClusterSpec(
          List.of("cpu", "memory"), List.of(new Machine(List.of(10, 10), 1)), 5, 20, 20, 20);
  private static final UserFeatures<ClusterState> AGE =
      new UserFeatures<>("Age.java", "ab", 2, Age::new);

  @TempDir Path folder;

  private static final class Age implements JobFeatures {
    @Override
    public int width() {
      return 2;
    }

    @Override
    public void describe(ClusterState state, int slot, int machine, double[] values) {
      values[0] = (double) (state.now() - state.arrival(slot));
      values[1] = slot + 1;
    }
  }

  private record BuiltIn() implements ExtraInputs<ClusterState> {
    @Override
    public int width() {
      return 2;
    }

    @Override
    public Features<ClusterState> newFeatures() {
      return new Age();
    }
  }

  static List<ClusterLayout> layouts() {
    return List.of(
        ImageLayout.of(CLUSTER, false),
        ScorerLayout.of(CLUSTER, Reservations.ALWAYS),
        PackingLayout.of(CLUSTER, 2, Reservations.NEVER));
  }

  @Test
  void aRowEndsWithItsJobsFeaturesAndMovingOnWithZeros() {
    ClusterLayout plain = ScorerLayout.of(CLUSTER, Reservations.ALWAYS);
    Layout<ClusterState> full = ExtendedLayout.of(plain, List.of(AGE));
    Observations before = observed(plain);
    Observations after = observed(full);
    assertThat(after.rows()).isEqualTo(3);
    float[][] ends = {{2, 1}, {1, 2}, {0, 0}};
    for (int row = 0; row < after.rows(); row++) {
      assertThat(rowOf(after.features(), row, full.inputs()))
          .startsWith(rowOf(before.features(), row, plain.inputs()))
          .endsWith(ends[row]);
    }
  }

  @Test
  void eachRowOfAnImageEndsWithTheFeaturesOfEachSlot() {
    ClusterLayout plain = ImageLayout.of(CLUSTER, false);
    float[] before = pixels(plain);
    float[] after = pixels(ExtendedLayout.of(plain, List.of(AGE)));
    for (int row = 0; row < CLUSTER.horizon(); row++) {
      assertThat(rowOf(after, row, after.length / CLUSTER.horizon()))
          .startsWith(rowOf(before, row, before.length / CLUSTER.horizon()))
          .endsWith(2, 1, 0, 0, 0, 1, 2, 0, 0, 0);
    }
  }

  @ParameterizedTest
  @MethodSource("layouts")
  void aPolicyThatGainsInputsScoresAsBefore(ClusterLayout layout) {
    SavedPolicy plain = drawn(layout, List.of());
    SavedPolicy once = drawn(layout, List.of(new BuiltIn()));
    assertThat(scores(plain.withInputs(List.of(AGE))))
        .containsExactly(scores(plain), within(1e-4f));
    assertThat(scores(once.withInputs(List.of(AGE)))).containsExactly(scores(once), within(1e-4f));
  }

  @ParameterizedTest
  @MethodSource("layouts")
  void aFileAsksForItsFeaturesAndActsAlikeWithThem(ClusterLayout layout) {
    SavedPolicy written = drawn(layout, List.of(AGE));
    Path file = folder.resolve("p.policy");
    PolicyFile.write(written, file);
    SavedPolicy read = PolicyFile.read(file);
    assertThat(read.userFeatures().orElseThrow().sha256()).isEqualTo("ab");
    assertThatThrownBy(() -> read.policies().get())
        .isInstanceOf(InputException.class)
        .hasMessageContaining("needs the features of Age.java");
    assertThat(scores(read.withFeatures(Age::new))).containsExactly(scores(written));

    var firstRelease = new DataFormat("policy", "SLOTWPOL", 1);
    assertThatThrownBy(() -> firstRelease.read(file, JsonObject.class, (header, arrays) -> header))
        .hasMessageContaining("Upgrade Slotwise");
  }

  private static SavedPolicy drawn(ClusterLayout layout, List<ExtraInputs<ClusterState>> extras) {
    var random = new Random(1);
    List<Integer> hidden = List.of(6, 4);
    float[] parameters =
        new float[Architecture.of(ExtendedLayout.of(layout, extras), hidden).parameters()];
    for (int i = 0; i < parameters.length; i++) {
      parameters[i] = 0.3f * (float) random.nextGaussian();
    }
    return new SavedPolicy(
        layout,
        List.copyOf(extras),
        Optional.of(Window.of(CLUSTER)),
        hidden,
        Selection.ARGMAX,
        new Origin("", 1, 0, 0, 0, "", null, Map.of(), null),
        parameters);
  }

  private static float[] scores(SavedPolicy policy) {
    Layout<ClusterState> full = policy.fullLayout(policy.clusterLayout());
    var network = new Network(policy.architecture(), full.grid());
    network.load(policy.parameters());
    var activations = new Activations(policy.architecture());
    Observations seen = observed(full);
    network.forward(seen, 0, activations);
    return Arrays.copyOf(activations.scores(), seen.scores());
  }

  /** At tick 2, when jobs of ticks 0 and 1 wait. */
  private static Observations observed(Layout<ClusterState> layout) {
    var jobs = new Jobset.Builder("two", 2);
    jobs.add(0, 3, 2, 4);
    jobs.add(1, 5, 6, 1);
    var simulator = new ClusterSimulator(CLUSTER, Objective.SLOWDOWN);
    simulator.reset(jobs.build());
    simulator.step(Environment.MOVE_ON);
    simulator.step(Environment.MOVE_ON);
    var seen = new Observations();
    assertThat(layout.newObserver().observe(simulator.state(), seen)).isTrue();
    return seen;
  }

  private static float[] pixels(Layout<ClusterState> layout) {
    float[] pixels = new float[layout.inputs()];
    Objects.requireNonNull(layout.grid()).draw(observed(layout), 0, pixels, 0);
    return pixels;
  }

  private static float[] rowOf(float[] all, int row, int width) {
    return Arrays.copyOfRange(all, row * width, (row + 1) * width);
  }
}
