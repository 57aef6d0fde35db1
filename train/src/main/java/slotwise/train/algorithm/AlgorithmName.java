package slotwise.train.algorithm;

/** The learning algorithms that a config can name. */
public enum AlgorithmName {
  REINFORCE,
  IMITATION,
  EVOLUTION
}
