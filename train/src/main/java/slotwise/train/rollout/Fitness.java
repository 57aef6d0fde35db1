package slotwise.train.rollout;

import java.util.random.RandomGenerator;
import slotwise.agent.Policy;

/** Plays whole episodes for evolution strategies, and says how bad each was. One for a thread. */
@FunctionalInterface
public interface Fitness<S, W> {
  /**
   * One episode.
   *
   * @param cost the objective, summed over jobs
   * @param loss what training lowers, on a logarithmic scale so that all workloads count alike
   */
  record Trial(long steps, double cost, double loss) {}

  Trial play(W workload, Policy<S> policy, RandomGenerator random);

  /**
   * Stands in for the logarithm of a score that may be 0, or negative. It turns straight below a
   * tenth of the usual score.
   */
  static double softLog(double score, double usual) {
    double unit = usual == 0 ? 0.001 : Math.abs(usual) / 10;
    return Math.copySign(StrictMath.log1p(Math.abs(score) / unit), score);
  }
}
