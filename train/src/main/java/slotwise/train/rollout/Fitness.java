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
}
