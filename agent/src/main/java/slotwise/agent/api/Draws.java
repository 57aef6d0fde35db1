package slotwise.agent.api;

import java.util.SplittableRandom;
import java.util.random.RandomGenerator;

/**
 * The random numbers of {@code new SplittableRandom(seed)}, from a generator whose place among them
 * can be saved: a new one, seeded with {@link #place}, goes on from there.
 */
final class Draws implements RandomGenerator {
  /** What SplitMix64 adds to its seed for each number. */
  private static final long GOLDEN_GAMMA = 0x9e3779b97f4a7c15L;

  private long place;

  Draws(long seed) {
    place = seed;
  }

  long place() {
    return place;
  }

  @Override
  public int nextInt() {
    return next().nextInt();
  }

  @Override
  public long nextLong() {
    return next().nextLong();
  }

  private SplittableRandom next() {
    var random = new SplittableRandom(place);
    place += GOLDEN_GAMMA;
    return random;
  }
}
