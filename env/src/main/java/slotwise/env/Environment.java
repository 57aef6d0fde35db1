package slotwise.env;

/**
 * The one decision loop: the state offers candidates plus "move on", a policy picks one, and time
 * stands still until it moves on. An episode's rewards sum to exactly minus its objective.
 *
 * @param <S> what a policy may see
 * @param <W> the workload of one episode
 */
public interface Environment<S, W> {
  /** The action that lets time pass. Candidates are numbered from 0. */
  int MOVE_ON = -1;

  void reset(W workload);

  /** The present as a policy sees it. It holds nothing about the future. */
  S state();

  /** Applies an action and returns its reward. A candidate that is not legal moves on. */
  double step(int action);

  /** Jumps over ticks in which the system holds no work, and so costs nothing. */
  default void skipIdleTicks() {}

  boolean done();

  /** Ticks since the episode began. */
  long now();

  /** The ticks that a learner counts as one moment when it compares episodes. */
  default int ticksPerMoment() {
    return 1;
  }

  /** Actions since the episode began, forced or not. */
  long steps();
}
