package slotwise.train.algorithm;

import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.random.RandomGenerator;
import slotwise.env.Environment;
import slotwise.env.observe.Observations;
import slotwise.train.rollout.Actor;
import slotwise.train.rollout.Collector;
import slotwise.train.rollout.EpisodeStats;
import slotwise.train.rollout.Rollouts;

/** REINFORCE, with a baseline that the rollouts of one workload share, and an entropy bonus. */
final class Reinforce<S, W> extends PolicyGradient<S, W> {
  private static final double USUAL_TICK_COST = 10;

  private final Map<Rollouts<S, W>, RewardRecorder> recorders = new ConcurrentHashMap<>();

  Reinforce(TrainingConfig config, Collector<S, W> collector) {
    super(config, collector);
  }

  @Override
  EpisodeStats learn(Rollouts<S, W> rollouts, int iteration) {
    RewardRecorder recorder = recorders.computeIfAbsent(rollouts, unused -> new RewardRecorder());
    Returns returns = recorder.returns;
    returns.reset(rollouts.episodes());
    EpisodeStats stats = rollouts.sample(recorder);
    returns.toAdvantages();
    backward(
        rollouts,
        decision -> returns.at(rollouts.buffer().episode(decision), recorder.positions[decision]),
        (float) config.at(config.entropyBonus(), iteration));
    return stats;
  }

  /** Notes where each reward and each decision of one thread's batch falls in its episode. */
  private final class RewardRecorder implements Actor<S> {
    final Returns returns = new Returns(config.rollouts(), config.discount());
    final double tickCost = collector.task().tickCost();
    // Keeps advantages near their usual size, which the entropy bonus is weighed against.
    final double rewardScale = 1 / (1 + tickCost / USUAL_TICK_COST);
    int[] positions = new int[0];

    @Override
    public void onDecision(int decision, Environment<S, ?> environment, RandomGenerator random) {
      if (decision == positions.length) {
        positions = Arrays.copyOf(positions, Observations.grown(decision + 1));
      }
      positions[decision] = position(environment);
    }

    @Override
    public double step(int episode, Environment<S, ?> environment, int action) {
      int position = position(environment);
      long before = environment.now();
      double reward = environment.step(action);
      returns.add(
          episode, position, (reward - tickCost * (environment.now() - before)) * rewardScale);
      return reward;
    }

    /** Training episodes are short enough for an int. */
    private int position(Environment<S, ?> environment) {
      return (int)
          (config.baseline() == TrainingConfig.Baseline.TIME
              ? environment.now() / environment.ticksPerMoment()
              : environment.steps());
    }
  }
}
