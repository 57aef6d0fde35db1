package slotwise.agent.network;

import java.util.random.RandomGenerator;

/** How a network's scores become an action. A policy keeps the one it was validated with. */
public enum Selection {
  SAMPLE,
  ARGMAX;

  /** Returns an index in [from, to). Sampling fills in the probabilities and takes one draw. */
  public int pick(
      float[] scores,
      int[] actions,
      int from,
      int to,
      float[] probabilities,
      RandomGenerator random) {
    if (this == ARGMAX) {
      return Softmax.argmax(scores, actions, from, to);
    }
    Softmax.probabilities(scores, actions, from, to, probabilities);
    return Softmax.sample(probabilities, actions, from, to, random.nextFloat());
  }
}
