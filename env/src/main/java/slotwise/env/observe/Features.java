package slotwise.env.observe;

/**
 * Computes further inputs for a network: a few numbers for each action that it may choose. They
 * must depend on the arguments alone, since an instance serves many episodes at once. Each thread
 * has its own instance.
 *
 * @param <S> the state that it describes
 */
public interface Features<S> {
  /** How many numbers describe an action. */
  int width();

  /** Called before a decision's actions are described, to work out what they have in common. */
  default void beginDecision(S state) {}

  /**
   * Writes the numbers of one action, which may be {@link slotwise.env.Environment#MOVE_ON}.
   *
   * @param values {@link #width()} zeros
   */
  void describe(S state, int action, double[] values);
}
