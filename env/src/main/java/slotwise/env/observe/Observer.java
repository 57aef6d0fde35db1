package slotwise.env.observe;

/** Writes a state as network input. */
public interface Observer<S> {
  /**
   * Appends the rows of one decision, and the action that each of their scores stands for.
   *
   * @return false, with nothing appended, if moving on is the only thing to do
   */
  boolean observe(S state, Observations out);
}
