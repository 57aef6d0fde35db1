package slotwise.eval.optimum;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.stream.IntStream;
import slotwise.env.cluster.Objective;
import slotwise.env.workload.Jobset;

/**
 * A jobset's objective in the whole numbers that the solver needs. They are exact if the jobs'
 * weights have a small common denominator. Otherwise they are rounded down, so that a bound on them
 * still bounds the true cost.
 */
final class ScaledCosts {
  private static final long MAX_SCALE = 1L << 30;

  private final long scale;
  private final long[] perTick;
  private final long[] least;

  ScaledCosts(Jobset jobs, Objective objective) {
    long[] denominators =
        IntStream.range(0, jobs.size())
            .mapToLong(job -> Math.round(1 / objective.costPerTick(jobs, job)))
            .toArray();
    scale =
        Arrays.stream(denominators)
            .mapToObj(BigInteger::valueOf)
            .reduce(BigInteger.ONE, (a, b) -> a.multiply(b).divide(a.gcd(b)))
            .min(BigInteger.valueOf(MAX_SCALE))
            .longValueExact();
    perTick = Arrays.stream(denominators).map(denominator -> scale / denominator).toArray();
    least = new long[jobs.size()];
    Arrays.setAll(least, job -> objective.equals(Objective.BOUNDED_SLOWDOWN) ? scale : 0);
  }

  long perTick(int job) {
    return perTick[job];
  }

  /** What the job costs however soon it finishes. */
  long least(int job) {
    return least[job];
  }

  long of(int job, long completionTime) {
    return Math.max(least[job], perTick[job] * completionTime);
  }

  /** Back in the objective's own units. */
  double unscaled(double cost) {
    return cost / (double) scale;
  }
}
