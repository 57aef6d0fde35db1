package slotwise.env;

import java.util.SplittableRandom;

/** Derives each random stream from a seed and its purpose, so threads cannot change a result. */
public final class Seeds {
  /** What a stream is for. The order is part of every seeded result: only append. */
  public enum Purpose {
    TRAINING_JOBS,
    VALIDATION_JOBS,
    TEST_JOBS,
    WEIGHTS,
    TRAINING_ACTIONS,
    VALIDATION_ACTIONS,
    TEST_ACTIONS,
    BATCH_TIMES
  }

  private static final int PURPOSE_BITS = 4;

  private Seeds() {}

  /** Streams of different purposes never share a seed, since its low bits hold the purpose. */
  @SuppressWarnings("EnumOrdinal")
  public static SplittableRandom stream(long seed, Purpose purpose, long round, long index) {
    long hash = mix(mix(mix(seed) + round) + index);
    return new SplittableRandom((hash << PURPOSE_BITS) | purpose.ordinal());
  }

  private static long mix(long value) {
    return new SplittableRandom(value).nextLong();
  }
}
