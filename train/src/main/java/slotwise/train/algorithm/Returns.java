package slotwise.train.algorithm;

import java.util.Arrays;
import slotwise.env.observe.Observations;

/**
 * The rewards of a batch of episodes by position (tick or action number), and the advantages that
 * follow from them. Consecutive episodes form groups that played the same workload.
 */
final class Returns {
  private final int groupSize;
  private final float discount;

  private float[][] byEpisode = new float[0][];
  private int[] length = new int[0];
  private int episodes;
  private float[] baseline = new float[0];

  Returns(int groupSize, double discount) {
    this.groupSize = groupSize;
    this.discount = (float) discount;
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

  /** Positions must not fall within an episode. */
  void add(int episode, int position, double reward) {
    if (position >= byEpisode[episode].length) {
      byEpisode[episode] = Arrays.copyOf(byEpisode[episode], Observations.grown(position + 1));
    }
    length[episode] = position + 1;
    byEpisode[episode][position] += (float) reward;
  }

  /**
   * Replaces each reward by the return from there on, less its group's mean from the same place.
   */
  void toAdvantages() {
    for (int first = 0; first < episodes; first += groupSize) {
      subtractBaseline(first, first + groupSize);
    }
  }

  float at(int episode, int position) {
    return byEpisode[episode][position];
  }

  /** An episode that has ended counts as 0. */
  private void subtractBaseline(int first, int end) {
    int longest = Arrays.stream(length, first, end).max().orElseThrow();
    if (baseline.length < longest) {
      baseline = new float[Observations.grown(longest)];
    }
    Arrays.fill(baseline, 0, longest, 0f);
    for (int episode = first; episode < end; episode++) {
      float[] values = byEpisode[episode];
      float ahead = 0;
      for (int position = length[episode] - 1; position >= 0; position--) {
        ahead = values[position] + discount * ahead;
        values[position] = ahead;
        baseline[position] += ahead;
      }
    }
    float share = 1f / groupSize;
    for (int episode = first; episode < end; episode++) {
      float[] values = byEpisode[episode];
      for (int position = 0; position < length[episode]; position++) {
        values[position] -= baseline[position] * share;
      }
    }
  }
}
