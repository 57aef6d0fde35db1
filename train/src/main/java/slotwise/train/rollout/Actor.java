package slotwise.train.rollout;

import java.util.random.RandomGenerator;
import slotwise.env.Environment;

/** Stands between the network and the environments, where an algorithm can watch or overrule it. */
@FunctionalInterface
public interface Actor<S> {
  /** Follows the network's pick, which {@link RolloutBuffer#pickAction} may still replace. */
  void onDecision(int decision, Environment<S, ?> environment, RandomGenerator random);

  /** Plays every action, picked or forced, and returns the environment's reward. */
  default double step(int episode, Environment<S, ?> environment, int action) {
    return environment.step(action);
  }
}
