package slotwise.train.learner;

/** Training produced a number that is not finite. Nothing computed from it has been saved. */
public final class DivergedException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public DivergedException() {
    super(
        "Training diverged: the loss is not finite. The run folder keeps the last good policy."
            + " Lower train.learningRate and start a new run.");
  }
}
