package slotwise.agent.network;

import slotwise.env.observe.Observations;

/** Turns the scores of one decision, in [from, to), into a choice. Masked scores never win. */
public final class Softmax {
  /** Adding this to a small float rounds it to a whole number. */
  private static final float ROUNDER = 0x1.8p23f;

  private Softmax() {}

  /** Writes the probabilities at the scores' own indices. */
  public static void probabilities(float[] scores, int[] actions, int from, int to, float[] out) {
    float highest = Float.NEGATIVE_INFINITY;
    for (int i = from; i < to; i++) {
      highest = actions[i] == Observations.MASKED ? highest : Math.max(highest, scores[i]);
    }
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
    // Counting, instead of stopping at the answer, spares a branch that cannot be predicted.
    int picked = from;
    float sum = 0;
    for (int i = from; i < to - 1; i++) {
      sum += probabilities[i];
      picked += ~Float.floatToRawIntBits(draw - sum) >>> 31;
    }
    while (actions[picked] == Observations.MASKED && picked > from) {
      picked--; // Rounding left the sum short of the draw.
    }
    return picked;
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

  /** The chance that these log odds stand for. */
  public static float sigmoid(float logOdds) {
    return 1 / (1 + exp(logOdds < -50 ? 50 : -logOdds));
  }

  /** e^x for x up to 50. Unlike Math.exp, it gives the same bits on every JVM and processor. */
  static float exp(float x) {
    // Stopping short of subnormal results keeps later arithmetic at full speed.
    float clamped = x < -50 ? -50 : x;
    float shifted = Math.fma(clamped, 1.442695f, ROUNDER); // Its low bits hold round(x / ln 2).
    float r = Math.fma(shifted - ROUNDER, -0.6931472f, clamped);
    float high = Math.fma(Math.fma(r, 1 / 120f, 1 / 24f), r * r, Math.fma(r, 1 / 6f, 0.5f));
    return Math.fma(high, r * r, 1 + r)
        * Float.intBitsToFloat((Float.floatToRawIntBits(shifted) + 127) << 23);
  }
}
