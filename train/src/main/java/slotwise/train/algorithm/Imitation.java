package slotwise.train.algorithm;

import slotwise.agent.Policy;
import slotwise.train.rollout.Collector;
import slotwise.train.rollout.EpisodeStats;
import slotwise.train.rollout.Rollouts;

/** Behaviour cloning: the task's teacher plays, and the network learns to pick the same actions. */
final class Imitation<S, W> extends PolicyGradient<S, W> {
  Imitation(TrainingConfig config, Collector<S, W> collector) {
    super(config, collector);
  }

  @Override
  EpisodeStats learn(Rollouts<S, W> rollouts, int iteration) {
    Policy<S> teacher = collector.task().teacher().get();
    EpisodeStats stats =
        rollouts.sample(
            (decision, environment, random) ->
                rollouts
                    .buffer()
                    .pickAction(decision, teacher.choose(environment.state(), random)));
    backward(rollouts, decision -> 1, 0); // With these, the loss is the cross-entropy.
    return stats;
  }
}
