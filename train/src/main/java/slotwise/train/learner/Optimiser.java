package slotwise.train.learner;

/** The rule that turns a gradient into a step. DL4J calls it an updater. */
public enum Optimiser {
  ADAM,
  RMSPROP
}
