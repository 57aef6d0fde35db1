package slotwise.train.rollout;

import java.util.Arrays;
import slotwise.env.observe.Observations;

/** What a batch of episodes saw and did, decision by decision. It is reused from batch to batch. */
public final class RolloutBuffer {
  final Observations observations = new Observations();
  int decisions;
  int[] episode = new int[0];
  int[] firstScore = new int[1];
  int[] picked = new int[0];
  float[] probabilities = new float[0];

  public Observations observations() {
    return observations;
  }

  public int decisions() {
    return decisions;
  }

  public int episode(int decision) {
    return episode[decision];
  }

  /** A decision owns the scores from its first up to the next decision's first. */
  public int firstScore(int decision) {
    return firstScore[decision];
  }

  /** The index of the score whose action was played. */
  public int picked(int decision) {
    return picked[decision];
  }

  /** The policy's probability at each score. */
  public float[] probabilities() {
    return probabilities;
  }

  /** An action that was not offered counts as the last one that was: moving on, where legal. */
  public void pickAction(int decision, int action) {
    int[] actions = observations.actions();
    int found = firstScore[decision];
    for (int i = found; i < firstScore[decision + 1] && actions[found] != action; i++) {
      found = actions[i] == Observations.MASKED ? found : i;
    }
    picked[decision] = found;
  }

  /** Makes a decision of the latest observation. */
  void add(int newEpisode) {
    if (decisions == episode.length) {
      int capacity = Observations.grown(decisions + 1);
      episode = Arrays.copyOf(episode, capacity);
      picked = Arrays.copyOf(picked, capacity);
      firstScore = Arrays.copyOf(firstScore, capacity + 1);
    }
    if (probabilities.length < observations.scores()) {
      probabilities = Arrays.copyOf(probabilities, observations.actions().length);
    }
    episode[decisions] = newEpisode;
    firstScore[++decisions] = observations.scores();
  }

  void clear() {
    observations.clear();
    decisions = 0;
  }
}
