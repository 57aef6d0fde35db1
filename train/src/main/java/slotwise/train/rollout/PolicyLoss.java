package slotwise.train.rollout;

/**
 * The loss of a decision: minus its advantage times the log probability of its action, minus a
 * bonus times the entropy. With advantage 1 and no bonus it is the cross-entropy of imitation.
 */
final class PolicyLoss {
  private PolicyLoss() {}

  /** Replaces each decision's probabilities by the loss's gradient at its scores. */
  static void toGradients(
      Decisions decisions, float[] scores, float[] probabilities, float entropyBonus) {
    for (int d = 0; d < decisions.count; d++) {
      int from = decisions.firstScore[d];
      int to = decisions.firstScore[d + 1];
      float advantage = decisions.advantage[d];
      float meanScore = 0;
      for (int i = from; entropyBonus != 0 && i < to; i++) {
        meanScore += probabilities[i] * scores[i];
      }
      for (int i = from; i < to; i++) {
        probabilities[i] *= advantage + entropyBonus * (scores[i] - meanScore);
      }
      probabilities[decisions.picked[d]] -= advantage;
    }
  }
}
