package slotwise.experiment.verdict;

/** Something true of a policy that its score does not show. */
public record Caveat(String policy, Kind kind, String sentence) {
  /** What a caveat is about. */
  public enum Kind {
    /** The queue keeps growing while work arrives. */
    QUEUE_GROWS,
    /** Some jobs wait far longer than the same jobs do under a rule. */
    LONGER_WAITS,
    /** Most long jobs started only after arrivals stopped. */
    LATE_STARTS,
    /** The policy is the one that its training began with. */
    UNTRAINED,
    /** The test differs from what the policy was trained on. */
    OUTSIDE_TRAINING
  }
}
