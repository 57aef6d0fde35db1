package slotwise.agent.hpc.forecast;

import slotwise.env.cluster.Objective;

/** Quick functions that bring quantities to the scale of a network's inputs. */
public final class Scales {
  private Scales() {}

  /** Exact at powers of two and straight between them: quick, and the same bits everywhere. */
  public static float log2(float positive) {
    return (Float.floatToRawIntBits(positive) - Float.floatToRawIntBits(1f)) * 0x1p-23f;
  }

  /**
   * A duration as a number from about -2 for ten seconds, over 0 for half an hour, to 2 for days.
   */
  public static float duration(float seconds) {
    return (log2(Math.max(Objective.SLOWDOWN_BOUND, seconds)) - 11) / 4;
  }

  /** A time that has passed, from 0 for none, over 1 for two hours, to 2 for three weeks. */
  public static float elapsed(float seconds) {
    return log2(1 + seconds / 30) / 8;
  }
}
