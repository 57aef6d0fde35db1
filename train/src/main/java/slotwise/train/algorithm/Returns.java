package slotwise.train.algorithm;

import java.util.Arrays;
import java.util.random.RandomGenerator;
import slotwise.env.Environment;
import slotwise.env.observe.Observations;
import slotwise.train.rollout.Actor;

/**
 * Records the rewards of a batch of episodes by position (tick or action number), and turns them
 * into advantages. Consecutive episodes form groups that played the same workload.
 */
final class Returns<S> implements Actor<S> {

  private final TrainingConfig config;

  private int[] decisionPositions = new int[0];
  private float[][] byEpisode = new float[0][];
  private int[] length = new int[0];
  private int episodes;
  private float[] baseline = new float[0];

  Returns(TrainingConfig config) {
    this.config = config;
  }

  void reset(int newEpisodes) {
    for (int episode = 0; episode < episodes; episode++) {
      Arrays.fill(byEpisode[episode], 0, length[episode], 0f);
      length[episode] = 0;
    }
    if (newEpisodes > byEpisode.length) {
      byEpisode = new float[newEpisodes][0];
      length = new int[newEpisodes];
    }
    episodes = newEpisodes;
  }

  @Override
  public void onDecision(int decision, Environment<S, ?> environment, RandomGenerator random) {
    if (decision == decisionPositions.length) {
      decisionPositions = Arrays.copyOf(decisionPositions, Observations.grown(decision + 1));
    }
    decisionPositions[decision] = position(environment);
  }

  @Override
  public double step(int episode, Environment<S, ?> environment, int action) {
    int position = position(environment);

    double reward = environment.step(action);

    if (position >= byEpisode[episode].length) {
      byEpisode[episode] = Arrays.copyOf(byEpisode[episode], Observations.grown(position + 1));
    }
    length[episode] = position + 1;
    byEpisode[episode][position] += (float) reward;
    return reward;
  }

  /** Training episodes are short enough for an int. */
  private int position(Environment<S, ?> environment) {
    return (int)
        (config.baseline() == TrainingConfig.Baseline.TIME
            ? environment.now() / environment.ticksPerMoment()
            : environment.steps());
  }

  /** Replaces each reward by the return from there on, less its group's mean return. */
  void toAdvantages() {
    for (int first = 0; first < episodes; first += config.rollouts()) {
      subtractBaseline(first, first + config.rollouts());
    }
  }

  float advantage(int episode, int decision) {
    return byEpisode[episode][decisionPositions[decision]];
  }

  /** An episode that has ended counts as 0. */
  private void subtractBaseline(int first, int end) {
    int longest = Arrays.stream(length, first, end).max().orElseThrow();
    if (baseline.length < longest) {
      baseline = new float[Observations.grown(longest)];
    }
    Arrays.fill(baseline, 0, longest, 0f);
    float discount = (float) config.discount();
    for (int episode = first; episode < end; episode++) {
      float[] values = byEpisode[episode];
      float ahead = 0;
      for (int position = length[episode] - 1; position >= 0; position--) {
        ahead = values[position] + discount * ahead;
        values[position] = ahead;
        baseline[position] += ahead;
      }
    }
    float share = 1f / config.rollouts();
    for (int episode = first; episode < end; episode++) {
      float[] values = byEpisode[episode];
      for (int position = 0; position < length[episode]; position++) {
        values[position] -= baseline[position] * share;
      }
    }
  }
}
