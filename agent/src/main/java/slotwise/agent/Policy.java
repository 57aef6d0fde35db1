package slotwise.agent;

import java.util.random.RandomGenerator;

/**
 * Decides what happens next. An instance may keep scratch space, so each thread needs its own.
 *
 * @param <S> the state it sees
 */
@FunctionalInterface
public interface Policy<S> {
  /** Returns a candidate, or {@link slotwise.env.Environment#MOVE_ON}. */
  int choose(S state, RandomGenerator random);

  /** Called before each episode, so that a policy with a memory can clear it. */
  default void beginEpisode() {}
}
