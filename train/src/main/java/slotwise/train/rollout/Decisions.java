package slotwise.train.rollout;

import java.util.Arrays;
import slotwise.env.observe.Observations;

/** The decisions of a batch of episodes, in the order of their observations. */
final class Decisions {
  int count;
  int[] episode = new int[0];

  /** Where in its episode's {@link Returns} a decision falls. */
  int[] position = new int[0];

  /** Decision {@code d} owns the scores from entry {@code d} up to entry {@code d + 1}. */
  int[] firstScore = new int[1];

  /** The index of the score that was picked. */
  int[] picked = new int[0];

  float[] advantage = new float[0];

  void add(int newEpisode, int newPosition, int scoresEnd) {
    if (count == episode.length) {
      int capacity = Observations.grown(count + 1);
      episode = Arrays.copyOf(episode, capacity);
      position = Arrays.copyOf(position, capacity);
      picked = Arrays.copyOf(picked, capacity);
      advantage = new float[capacity];
      firstScore = Arrays.copyOf(firstScore, capacity + 1);
    }
    episode[count] = newEpisode;
    position[count] = newPosition;
    firstScore[++count] = scoresEnd;
  }
}
