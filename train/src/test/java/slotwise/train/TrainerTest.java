package slotwise.train;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import slotwise.agent.rules.Tetris;
import slotwise.env.cluster.Objective;
import slotwise.env.cluster.Schedule;
import slotwise.env.workload.Jobset;
import slotwise.eval.Evaluator;
import slotwise.eval.Workers;
import slotwise.eval.cluster.ClusterTestbed;
import slotwise.eval.jobs.JobMetrics;
import slotwise.train.algorithm.TrainingConfig;
import slotwise.train.bench.DeviceOutputs;
import slotwise.train.engine.CpuDevice;
import slotwise.train.engine.Nd4jDevice;
import slotwise.train.learner.DivergedException;

class TrainerTest {
  private static List<Checkpoint> train(
      String network, TrainingConfig config, int threads, Optional<Checkpoint> from) {
    var checkpoints = new Fixtures.Checkpoints();
    try (var workers = new Workers(threads);
        var trainer = new Trainer<>(Fixtures.task(network), config, CpuDevice::new, workers)) {
      trainer.train(from, checkpoints);
    }
    return checkpoints.all;
  }

  private static Checkpoint end(List<Checkpoint> checkpoints) {
    return checkpoints.get(checkpoints.size() - 1);
  }

  private static double sjfScore() {
    List<Jobset> validation = Fixtures.task("scorer").workloads().validation();
    try (var workers = new Workers(1)) {
      List<Schedule> schedules =
          new Evaluator<>(new ClusterTestbed(Fixtures.CLUSTER, Objective.SLOWDOWN), workers)
              .schedule(() -> new Tetris(0), validation);
      return JobMetrics.of(schedules, Fixtures.CLUSTER).meanSlowdown();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"image", "scorer"})
  void oneSeedGivesTheSameWeightsAtAnyThreadCount(String network) {
    TrainingConfig config = Fixtures.config(2, 8, 0.005);
    List<Checkpoint> alone = train(network, config, 1, Optional.empty());
    assertThat(end(alone).last().parameters()).isNotEqualTo(alone.get(0).last().parameters());
    for (int threads : new int[] {2, 5}) {
      assertThat(end(train(network, config, threads, Optional.empty())).last().parameters())
          .isEqualTo(end(alone).last().parameters());
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"image", "scorer"})
  void aResumedRunEndsWithTheSameWeightsAndUpdater(String network) {
    TrainingConfig config = Fixtures.config(0, 12, 0.005);
    List<Checkpoint> whole = train(network, config, 2, Optional.empty());
    Checkpoint resumed = end(train(network, config, 2, Optional.of(whole.get(1))));
    assertThat(resumed.last().parameters()).isEqualTo(end(whole).last().parameters());
    assertThat(resumed.updaterState()).isEqualTo(end(whole).updaterState());
    assertThat(resumed.last().validation().steps())
        .isEqualTo(end(whole).last().validation().steps());
  }

  @Test
  void aRunMovesBetweenDevicesThroughItsCheckpoint() {
    TrainingConfig config = Fixtures.config(7, 0, 0.005);
    List<Checkpoint> whole = train("scorer", config, 2, Optional.empty());
    float[] expected = end(whole).last().parameters();
    var batched = new Fixtures.Checkpoints();
    try (var workers = new Workers(2);
        var trainer = new Trainer<>(Fixtures.task("scorer"), config, Nd4jDevice::new, workers)) {
      trainer.train(Optional.of(whole.get(1)), batched);
    }
    // The last bias has no true gradient, so Adam moves it by rounding noise alone.
    assertThat(
            DeviceOutputs.relativeError(
                end(batched.all).last().parameters(), expected, 0, expected.length - 1))
        .isLessThan(0.01);
    assertThat(
            DeviceOutputs.relativeError(
                whole.get(1).last().parameters(), expected, 0, expected.length - 1))
        .isGreaterThan(0.02);
  }

  @ParameterizedTest
  @CsvSource({"scorer, 150, 0.005, 0.6", "image, 600, 0.001, 0.9"})
  void aShortRunLearnsToBeatSjf(String network, int iterations, double rate, double shareOfSjf) {
    List<Checkpoint> checkpoints =
        train(network, Fixtures.config(0, iterations, rate), 2, Optional.empty());
    assertThat(checkpoints.get(0).last().validation().score()).isGreaterThan(sjfScore());
    assertThat(end(checkpoints).best().validation().score()).isLessThan(shareOfSjf * sjfScore());
  }

  @Test
  void imitationAloneReachesTheTeachersScore() {
    Checkpoint imitated = end(train("scorer", Fixtures.config(60, 0, 0.01), 2, Optional.empty()));
    assertThat(imitated.last().validation().score()).isCloseTo(sjfScore(), withinPercentage(6));
  }

  @Test
  void divergenceStopsTheRunBeforeAnyBadCheckpoint() {
    var checkpoints = new Fixtures.Checkpoints();
    try (var workers = new Workers(2);
        var trainer =
            new Trainer<>(
                Fixtures.task("scorer"), Fixtures.config(0, 20, 1e20), CpuDevice::new, workers)) {
      assertThatThrownBy(() -> trainer.train(Optional.empty(), checkpoints))
          .isInstanceOf(DivergedException.class);
    }
    assertThat(checkpoints.all)
        .singleElement()
        .satisfies(only -> assertThat(only.last().validation().iteration()).isZero());
  }
}
