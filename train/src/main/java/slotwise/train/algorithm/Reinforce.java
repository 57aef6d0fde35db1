package slotwise.train.algorithm;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import slotwise.train.rollout.Collector;
import slotwise.train.rollout.EpisodeStats;
import slotwise.train.rollout.Rollouts;

/** REINFORCE, with a baseline that the rollouts of one workload share, and an entropy bonus. */
final class Reinforce<S, W> extends PolicyGradient<S, W> {
  private final Map<Rollouts<S, W>, Returns<S>> byThread = new ConcurrentHashMap<>();

  Reinforce(TrainingConfig config, Collector<S, W> collector) {
    super(config, collector);
  }

  @Override
  EpisodeStats learn(Rollouts<S, W> rollouts, int iteration) {
    Returns<S> returns = byThread.computeIfAbsent(rollouts, unused -> new Returns<>(config));
    returns.reset(rollouts.episodes());
    EpisodeStats stats = rollouts.sample(returns);
    returns.toAdvantages();
    float bonus = (float) config.at(config.entropyBonus(), iteration);
    backward(rollouts, d -> returns.advantage(rollouts.buffer().episode(d), d), bonus);
    return stats;
  }
}
