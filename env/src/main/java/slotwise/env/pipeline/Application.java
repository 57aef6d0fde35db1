package slotwise.env.pipeline;

import java.util.List;
import java.util.function.IntToLongFunction;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/**
 * A graph of stages that each of its requests passes through.
 *
 * @param slaMicros the time from a request's arrival to its deadline
 * @param share its weight among the arrivals
 * @param steps in an order where each follows those that it waits for or depends on
 */
public record Application(String name, long slaMicros, double share, List<Step> steps) {
  /** A set of steps is the bits of an int. */
  public static final int MAX_STEPS = 30;

  /**
   * The application's use of one stage.
   *
   * @param latency the scheduler's estimate, at this application's input size
   * @param after the steps that lead to it: it runs only if one of them did, and waits for them all
   * @param chance the share that take it, of the requests that get this far and are not ruled out
   * @param unless the earlier alternatives of its choice, each of which rules it out
   */
  public record Step(int stage, Latency latency, int after, double chance, int unless) {
    public boolean follows(int step) {
      return (after >> step & 1) != 0;
    }

    /** Whether a request that has taken those steps may take this one. */
    boolean isOpenAfter(int taken) {
      return (after == 0 || (after & taken) != 0) && (unless & taken) == 0;
    }
  }

  public Application {
    steps = List.copyOf(steps);
  }

  /** Draws the steps that one request takes. */
  public int drawSteps(RandomGenerator random) {
    int taken = 0;
    for (int at = 0; at < steps.size(); at++) {
      Step step = steps.get(at);
      if (step.isOpenAfter(taken) && (step.chance() == 1 || random.nextDouble() < step.chance())) {
        taken |= 1 << at;
      }
    }
    return taken;
  }

  /**
   * For each step, the chance that a request takes it after that one.
   *
   * @param onlySure whether a conditional branch counts as never taken
   */
  double[] chancesAfter(int taken, boolean onlySure) {
    double[] chances = new double[steps.size()];
    chances[taken] = 1;
    for (int at = taken + 1; at < chances.length; at++) {
      Step step = steps.get(at);
      double reached =
          IntStream.range(0, at).filter(step::follows).mapToDouble(i -> chances[i]).sum();
      double share = shareTaking(at);
      chances[at] = Math.min(1, reached) * (onlySure && share < 1 ? 0 : share);
    }
    return chances;
  }

  /** Of the requests that get as far as a step, the share that take it. */
  private double shareTaking(int at) {
    double left = 1;
    for (int other = 0; other < at; other++) {
      left *= (steps.get(at).unless() >> other & 1) != 0 ? 1 - steps.get(other).chance() : 1;
    }
    return left * steps.get(at).chance();
  }

  /** For each step, the length of the longest path that follows it. */
  long[] longestAfter(IntToLongFunction length) {
    long[] rest = new long[steps.size()];
    for (int later = steps.size() - 1; later > 0; later--) {
      long through = length.applyAsLong(later) + rest[later];
      for (int earlier = 0; earlier < later; earlier++) {
        if (steps.get(later).follows(earlier)) {
          rest[earlier] = Math.max(rest[earlier], through);
        }
      }
    }
    return rest;
  }

  /** The length of the critical path, which counts every branch as taken. */
  long longestPath(IntToLongFunction length) {
    long[] rest = longestAfter(length);
    return IntStream.range(0, rest.length)
        .mapToLong(step -> length.applyAsLong(step) + rest[step])
        .max()
        .orElseThrow();
  }

  /** The estimated latency of a lone request on the critical path. */
  public long unloadedMicros() {
    return longestPath(step -> steps.get(step).latency().micros(1));
  }
}
