package slotwise.train.rollout;

/** Where training spends its time. */
public enum Phase {
  /** Stepping environments and writing observations. */
  SIMULATE,
  FORWARD,
  /** Sampling actions, and the loss's gradient at the scores. */
  LOSS,
  BACKWARD,
  /** The updater, and readying the new weights for inference. */
  UPDATE
}
