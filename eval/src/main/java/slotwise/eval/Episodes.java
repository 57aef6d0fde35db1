package slotwise.eval;

import java.util.random.RandomGenerator;
import slotwise.agent.Policy;
import slotwise.env.Environment;

/** Plays whole episodes, one decision at a time. */
public final class Episodes {
  private Episodes() {}

  /** Returns the episode's return, which is minus its objective. */
  public static <S, W> double play(
      Environment<S, W> environment, W workload, Policy<S> policy, RandomGenerator random) {
    environment.reset(workload);
    policy.beginEpisode();
    double total = 0;
    while (!environment.done()) {
      environment.skipIdleTicks();
      total += environment.step(policy.choose(environment.state(), random));
    }
    return total;
  }
}
