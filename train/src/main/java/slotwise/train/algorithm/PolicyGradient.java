package slotwise.train.algorithm;

import java.util.List;
import java.util.function.IntToDoubleFunction;
import slotwise.train.rollout.Collector;
import slotwise.train.rollout.EpisodeStats;
import slotwise.train.rollout.Phase;
import slotwise.train.rollout.RolloutBuffer;
import slotwise.train.rollout.Rollouts;

/**
 * An algorithm that backpropagates a loss for each decision: minus its advantage times the log
 * probability of its action, minus a bonus times the entropy.
 */
abstract class PolicyGradient<S, W> implements Algorithm<W> {
  final TrainingConfig config;
  final Collector<S, W> collector;
  private final OrderedSum sum = new OrderedSum();

  PolicyGradient(TrainingConfig config, Collector<S, W> collector) {
    this.config = config;
    this.collector = collector;
  }

  /** Samples one thread's batch of episodes, and then calls {@link #backward}. */
  abstract EpisodeStats learn(Rollouts<S, W> rollouts, int iteration);

  @Override
  public EpisodeStats gradient(
      List<W> workloads, int iteration, float[] parameters, float[] gradient) {
    sum.begin(gradient);
    return collector.collect(
        workloads,
        config.rollouts(),
        episode -> config.actionRandom(iteration, episode),
        rollouts -> learn(rollouts, iteration),
        (rollouts, shard) -> {
          float[] part = sum.borrow();
          rollouts.engine().drainGradient(part);
          rollouts.clock().lap(Phase.BACKWARD);
          sum.add(shard, part);
        });
  }

  /** Adds the batch's gradient to its engine's, given the advantage of each decision. */
  static void backward(Rollouts<?, ?> rollouts, IntToDoubleFunction advantages, float bonus) {
    RolloutBuffer buffer = rollouts.buffer();
    float[] scores = rollouts.engine().scores();
    float[] gradients = buffer.probabilities();
    for (int d = 0; d < buffer.decisions(); d++) {
      int from = buffer.firstScore(d);
      int to = buffer.firstScore(d + 1);
      float advantage = (float) advantages.applyAsDouble(d);
      toGradients(gradients, scores, from, to, buffer.picked(d), advantage, bonus);
    }
    rollouts.clock().lap(Phase.LOSS);
    rollouts.engine().backward(buffer.observations(), gradients);
    rollouts.clock().lap(Phase.BACKWARD);
  }

  /** Replaces one decision's probabilities by the loss's gradient at its scores. */
  static void toGradients(
      float[] probabilities,
      float[] scores,
      int from,
      int to,
      int picked,
      float advantage,
      float bonus) {
    float meanScore = 0;
    for (int i = from; bonus != 0 && i < to; i++) {
      meanScore += probabilities[i] * scores[i];
    }
    for (int i = from; i < to; i++) {
      probabilities[i] *= advantage + bonus * (scores[i] - meanScore);
    }
    probabilities[picked] -= advantage;
  }
}
