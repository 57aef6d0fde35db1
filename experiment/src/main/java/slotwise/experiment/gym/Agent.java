package slotwise.experiment.gym;

/** A learner from outside Slotwise. It is asked for one decision at a time, in a fixed order. */
@FunctionalInterface
public interface Agent {
  /** Picks an action for the only decision there, whose buffers are the same at every call. */
  long act(Decisions decision);

  /** Called before each episode, so that an agent with a memory can clear it. */
  default void beginEpisode() {}
}
