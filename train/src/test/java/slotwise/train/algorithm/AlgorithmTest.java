package slotwise.train.algorithm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import slotwise.eval.Workers;
import slotwise.train.Checkpoint;
import slotwise.train.Fixtures;
import slotwise.train.Trainer;
import slotwise.train.engine.CpuDevice;
import slotwise.train.rollout.TrainingTask;

class AlgorithmTest {
  /** Leans the network towards the dearer price, so that no algorithm is right by luck. */
  private static final TrainingTask<float[], Long> MISLED = ToyTask.of(0.2f);

  private static List<Checkpoint> train(TrainingConfig config) {
    var checkpoints = new Fixtures.Checkpoints();
    try (var workers = new Workers(2);
        var trainer = new Trainer<>(MISLED, config, CpuDevice::new, workers)) {
      trainer.train(Optional.empty(), checkpoints);
    }
    return checkpoints.all;
  }

  private static float[] weights(
      AlgorithmName name, int warmStart, int iterations, double perturbation) {
    return train(Fixtures.config(name, warmStart, iterations, 0.01, perturbation))
        .get(1)
        .last()
        .parameters();
  }

  @ParameterizedTest
  @EnumSource
  void everyAlgorithmLearnsToPickTheCheaperPrice(AlgorithmName name) {
    List<Checkpoint> run = train(Fixtures.config(name, 0, 40, 0.05, 0.3));
    assertThat(run.get(0).last().validation().score()).isGreaterThan(0.45);
    assertThat(run.get(run.size() - 1).last().validation().score())
        .isCloseTo(1 / 3.0, within(0.02));
  }

  @ParameterizedTest
  @CsvSource({"REINFORCE, false", "IMITATION, false", "EVOLUTION, true"})
  void thePerturbationCountsForEvolutionStrategiesAlone(AlgorithmName name, boolean counts) {
    assertThat(Arrays.equals(weights(name, 0, 2, 0.3), weights(name, 0, 2, 0.6)))
        .isNotEqualTo(counts);
  }

  @Test
  void theWarmStartIsImitationAndThenTheNamedAlgorithmTakesOver() {
    assertThat(weights(AlgorithmName.REINFORCE, 1, 0, 0))
        .isEqualTo(weights(AlgorithmName.IMITATION, 0, 1, 0));
    assertThat(weights(AlgorithmName.REINFORCE, 1, 1, 0))
        .isNotEqualTo(weights(AlgorithmName.IMITATION, 1, 1, 0));
  }
}
