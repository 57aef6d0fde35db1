package slotwise.agent.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import slotwise.env.observe.Observations;

class SoftmaxTest {
  private static final int[] ACTIONS = {Observations.MASKED, 1, 2, Observations.MASKED};
  private static final float[] SCORES = {99, 1, 1 + (float) Math.log(3), 99};

  @Test
  void expIsAccurate() {
    for (int step = 0; step < 5000; step++) {
      float x = -step / 100f;
      assertThat((double) Softmax.exp(x)).isCloseTo(Math.exp(x), withinPercentage(1e-3));
    }
  }

  @Test
  void maskedScoresNeverWin() {
    float[] probabilities = new float[4];
    Softmax.probabilities(SCORES, ACTIONS, 0, 4, probabilities);
    assertThat(probabilities).containsExactly(new float[] {0, 0.25f, 0.75f, 0}, within(1e-6f));
    assertThat(Softmax.argmax(SCORES, ACTIONS, 0, 4)).isEqualTo(2);
    assertThat(
            Stream.of(0f, 0.24f, 0.26f, 1f)
                .map(draw -> Softmax.sample(probabilities, ACTIONS, 0, 4, draw)))
        .containsExactly(1, 1, 2, 2);
  }
}
