package slotwise.env.observe;

/**
 * Inputs that a network has beyond those of its {@link Layout}. They are saved with a policy, as
 * data.
 *
 * @param <S> the state that they describe
 */
public interface ExtraInputs<S> {
  /** How many numbers they add for each action. */
  int width();

  /** What computes them, for one thread. */
  Features<S> newFeatures();

  /** Their weights in the linear rule that a new network starts as, if its layout has one. */
  default float[] startingWeights() {
    return new float[width()];
  }
}
