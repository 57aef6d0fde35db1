package slotwise.train.engine;

import slotwise.agent.network.Architecture;
import slotwise.env.observe.Observations;

/** The seam between rollouts and a network: a batched forward pass and a batched backward pass. */
public interface Engine {
  /**
   * Scores the rows from {@code fromRow} on. The earlier rows must be those of the calls since the
   * last one with row 0, because the engine keeps what its backward pass needs of them.
   */
  void forward(Observations batch, int fromRow);

  /** The scores of all rows so far. The array may be replaced by the next forward pass. */
  float[] scores();

  /** Adds the gradient of the whole batch, given the loss's gradient at each score. */
  void backward(Observations batch, float[] scoreGradients);

  /** Writes the gradient summed so far, in {@link Architecture}'s order, and starts from zero. */
  void drainGradient(float[] gradient);
}
