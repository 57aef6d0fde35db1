package slotwise.env.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import slotwise.env.Environment;
import slotwise.env.workload.Jobset;

class ClusterSimulatorTest {
  private static ClusterSimulator start(Consumer<Jobset.Builder> fill) {
    var jobs = new Jobset.Builder("test", 2);
    fill.accept(jobs);
    var simulator = new ClusterSimulator(ClusterSpec.paper(), Objective.SLOWDOWN);
    simulator.reset(jobs.build());
    return simulator;
  }

  private static void drain(ClusterSimulator simulator) {
    while (!simulator.done()) {
      simulator.skipIdleTicks();
      simulator.step(Environment.MOVE_ON);
    }
  }

  @Test
  void aReservationMayNotUseTheHorizonsLastRow() {
    ClusterSimulator simulator =
        start(
            jobs -> {
              jobs.add(0, 10, 10, 1);
              jobs.add(0, 10, 10, 1);
              jobs.add(0, 9, 10, 1);
            });
    simulator.step(0);
    assertThat(simulator.state().earliestStart(1, 0)).isEqualTo(Timeline.NEVER);
    assertThat(simulator.state().earliestStart(2, 0)).isEqualTo(10);
  }

  @Test
  void aStartIsForcedAfterTwentyTicksBesideAnEmptyCluster() {
    ClusterSimulator simulator =
        start(
            jobs -> {
              jobs.add(5, 3, 1, 1);
              jobs.add(6, 2, 1, 1);
            });
    drain(simulator);
    assertThat(simulator.schedule().start(0)).isEqualTo(25);
    assertThat(simulator.schedule().start(1)).isEqualTo(48);
  }

  @Test
  void aLongBacklogLosesNoJobAndOnlyItsPictureStops() {
    ClusterSimulator simulator =
        start(jobs -> IntStream.range(0, 200).forEach(job -> jobs.add(0, 2, 1, 1)));
    float[] image = Paper.pixelsOf(ImageLayout.of(ClusterSpec.paper(), false), simulator.state());
    assertThat(
            IntStream.range(0, image.length).filter(cell -> cell % 224 >= 220 && image[cell] == 1))
        .hasSize(60);
    assertThat(simulator.step(Environment.MOVE_ON))
        .isEqualTo(-200.0); // Ticks 0 and 1, at 1/2 a job.
    drain(simulator);
    assertThat(simulator.schedule().start(199)).isPositive();
  }

  @Test
  void epochTimesCostNoTicks() {
    ClusterSimulator simulator = start(jobs -> jobs.add(1_700_000_000_000L, 1, 1, 1));
    drain(simulator);
    assertThat(simulator.schedule().start(0)).isEqualTo(1_700_000_000_020L);
  }

  @Test
  void theImageHasTheOriginalsGeometry() {
    var cluster = new ClusterSpec(List.of("cpu"), List.of(new Machine(List.of(3), 1)), 1, 8, 4, 20);
    var jobs = new Jobset.Builder("test", 1);
    jobs.add(0, 2, 1);
    jobs.add(0, 2, 3);
    jobs.add(0, 3, 2);
    IntStream.range(0, 3).forEach(job -> jobs.add(0, 1, 1));
    var simulator = new ClusterSimulator(cluster, Objective.SLOWDOWN);
    simulator.reset(jobs.build());
    simulator.step(0);
    simulator.step(Environment.MOVE_ON);
    simulator.step(0);
    assertThat(Paper.pixelsOf(ImageLayout.of(cluster, false), simulator.state()))
        .containsExactly(
            flat(
                new float[] {1, 0, 0, 1, 1, 0, 1, 1, 0.1f},
                new float[] {1, 1, 1, 1, 1, 0, 1, 0, 0.1f},
                new float[] {1, 1, 1, 1, 1, 0, 0, 0, 0.1f},
                new float[] {0, 0, 0, 0, 0, 0, 0, 0, 0.1f}));
  }

  private static float[] flat(float[]... rows) {
    FloatBuffer all = FloatBuffer.allocate(rows.length * rows[0].length);
    Arrays.stream(rows).forEach(all::put);
    return all.array();
  }
}
