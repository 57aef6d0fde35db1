package slotwise.env.observe;

import org.jspecify.annotations.Nullable;

/**
 * How a state becomes a network's input. It is saved with a policy.
 *
 * @param <S> the state it describes
 */
public interface Layout<S> {
  /** The width of one input row. */
  int inputs();

  /** The scores that the network gives for one row. */
  int outputs();

  /** The picture's shape where rows are images, or null where they are feature vectors. */
  @Nullable ImageGrid grid();

  /** The weights of a linear rule that training starts from, one for each input, or none. */
  default float[] prior() {
    return new float[0];
  }

  /** The most scores that any decision has in the system which this state shows. */
  default int mostActions(S state) {
    return outputs();
  }

  /** An observer for one thread. */
  Observer<S> newObserver();

  /**
   * The same for a network with extra inputs, which may read the jobs' columns. A layout that shows
   * only one of several like jobs must then count jobs with different columns as unlike.
   */
  default Observer<S> newObserverByColumns() {
    return newObserver();
  }
}
