package slotwise.train.rollout;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import slotwise.agent.network.Softmax;
import slotwise.env.Environment;
import slotwise.env.observe.Observations;

class PolicyLossTest {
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
    var decisions = new Decisions();
    decisions.add(0, 0, 4);
    decisions.picked[0] = 2;
    decisions.advantage[0] = advantage;
    float[] gradients = new float[4];
    Softmax.probabilities(scores, ACTIONS, 0, 4, gradients);
    PolicyLoss.toGradients(decisions, scores, gradients, bonus);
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
    var decisions = new Decisions();
    double[][] rewards = {{-1, -2, -4}, {-3}, {-1}, {-5}};
    returns.reset(rewards.length);
    for (int episode = 0; episode < rewards.length; episode++) {
      for (int position = 0; position < rewards[episode].length; position++) {
        returns.add(episode, position, rewards[episode][position]);
        decisions.add(episode, position, 0);
      }
    }
    returns.assignAdvantages(decisions);
    assertThat(Arrays.copyOf(decisions.advantage, 6)).containsExactly(-2, -3, -2, 2, 2, -2);
  }
}
