package slotwise.train.algorithm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import slotwise.agent.network.Softmax;
import slotwise.env.Environment;
import slotwise.env.observe.Observations;
import slotwise.train.Fixtures;

class PolicyGradientTest {
  private static final int[] ACTIONS = {0, Observations.MASKED, 2, Environment.MOVE_ON};

  private static double loss(double[] scores, double advantage, double bonus) {
    double sum = Math.exp(scores[0]) + Math.exp(scores[2]) + Math.exp(scores[3]);
    double entropy =
        IntStream.of(0, 2, 3)
            .mapToDouble(i -> Math.exp(scores[i]) / sum)
            .map(p -> -p * Math.log(p))
            .sum();
    return -advantage * Math.log(Math.exp(scores[2]) / sum) - bonus * entropy;
  }

  @ParameterizedTest
  @CsvSource({"1, 0", "-2.5, 0", "0, 0.3", "0.7, 0.15"})
  void theGradientMatchesFiniteDifferences(float advantage, float bonus) {
    float[] scores = {0.3f, 5, -1.2f, 0.9f};
    float[] gradients = new float[4];
    Softmax.probabilities(scores, ACTIONS, 0, 4, gradients);
    PolicyGradient.toGradients(gradients, scores, 0, 4, 2, advantage, bonus);
    for (int i = 0; i < 4; i++) {
      double[] moved = IntStream.range(0, 4).mapToDouble(j -> scores[j]).toArray();
      moved[i] += 1e-5;
      double above = loss(moved, advantage, bonus);
      moved[i] -= 2e-5;
      assertThat((double) gradients[i])
          .isCloseTo((above - loss(moved, advantage, bonus)) / 2e-5, within(1e-5));
    }
  }

  @Test
  void theBaselineIsTheGroupsMeanReturnWithEndedEpisodesAtZero() {
    TrainingConfig config = Fixtures.config(0, 1, 0.01);
    // Two groups, each of which holds two kinds of episode in equal numbers.
    float[][] rewards = {{-1, -2, -4}, {-3}, {-1}, {-5}};
    int copies = config.rollouts() / 2;
    var returns = new Returns<float[]>(config);
    returns.reset(rewards.length * copies);
    List<Supplier<Float>> advantages = new ArrayList<>();
    int decisions = 0;
    for (int episode = 0; episode < rewards.length * copies; episode++) {
      Environment<float[], Long> prices = ToyTask.of().environments().get();
      for (float reward : rewards[episode / copies]) {
        int owner = episode;
        int decision = decisions++;
        returns.onDecision(decision, prices, new SplittableRandom(0));
        prices.state()[0] = -reward;
        returns.step(episode, prices, 0);
        if (episode % copies == 0) {
          advantages.add(() -> returns.advantage(owner, decision));
        }
      }
    }
    returns.toAdvantages();
    assertThat(advantages).map(Supplier::get).containsExactly(-2f, -3f, -2f, 2f, 2f, -2f);
  }
}
