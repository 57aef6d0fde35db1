package slotwise.agent.network;

import slotwise.env.observe.Observations;

/** Turns the scores of one decision, in [from, to), into a choice. Masked scores never win. */
public final class Softmax {
  private Softmax() {}

  /** Writes the probabilities at the scores' own indices. */
  public static void probabilities(float[] scores, int[] actions, int from, int to, float[] out) {
    float highest = scores[argmax(scores, actions, from, to)];
    float sum = 0;
    for (int i = from; i < to; i++) {
      out[i] = actions[i] == Observations.MASKED ? 0 : exp(scores[i] - highest);
      sum += out[i];
    }
    float scale = 1 / sum;
    for (int i = from; i < to; i++) {
      out[i] *= scale;
    }
  }

  /** The first index at which the running sum of probabilities passes a draw from [0, 1). */
  public static int sample(float[] probabilities, int[] actions, int from, int to, float draw) {
    float sum = 0;
    int last = from;
    for (int i = from; i < to; i++) {
      if (actions[i] != Observations.MASKED) {
        sum += probabilities[i];
        last = i;
        if (sum > draw) {
          break;
        }
      }
    }
    return last;
  }

  /** The first index of the highest score. */
  public static int argmax(float[] scores, int[] actions, int from, int to) {
    int best = from;
    while (actions[best] == Observations.MASKED) {
      best++;
    }
    for (int i = best + 1; i < to; i++) {
      if (scores[i] > scores[best] && actions[i] != Observations.MASKED) {
        best = i;
      }
    }
    return best;
  }

  /** e^x for x up to 0. Unlike Math.exp, it gives the same bits on every JVM and processor. */
  static float exp(float x) {
    // Stopping short of subnormal results keeps later arithmetic at full speed.
    float clamped = x < -50 ? -50 : x;
    int twos = (int) (clamped * 1.442695f - 0.5f);
    float r = clamped - twos * 0.6931472f;
    float series =
        1 + r * (1 + r * (0.5f + r * (1 / 6f + r * (1 / 24f + r * (1 / 120f + r * (1 / 720f))))));
    return series * Float.intBitsToFloat((twos + 127) << 23);
  }
}
