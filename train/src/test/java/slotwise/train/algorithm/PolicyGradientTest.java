package slotwise.train.algorithm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import slotwise.agent.network.Softmax;
import slotwise.env.Environment;
import slotwise.env.observe.Observations;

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
    var returns = new Returns(2, 1);
    double[][] rewards = {{-1, -2, -4}, {-3}, {-1}, {-5}};
    returns.reset(rewards.length);
    for (int episode = 0; episode < rewards.length; episode++) {
      for (int position = 0; position < rewards[episode].length; position++) {
        returns.add(episode, position, rewards[episode][position]);
      }
    }
    returns.toAdvantages();
    assertThat(IntStream.range(0, 3).mapToObj(position -> returns.at(0, position)))
        .containsExactly(-2f, -3f, -2f);
    assertThat(IntStream.range(1, 4).mapToObj(episode -> returns.at(episode, 0)))
        .containsExactly(2f, 2f, -2f);
  }
}
