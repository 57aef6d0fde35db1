package slotwise.train.rollout;

import java.util.function.Supplier;
import slotwise.agent.Policy;

/** Scores a network on the validation workloads, and says whether it surely beats the first one. */
public interface Validator<S> {
  /**
   * One network's result.
   *
   * @param beatsStart whether it gains on the network that training began with, beyond chance
   */
  record Outcome(double score, boolean beatsStart) {}

  /** Each supplier gives a policy for one thread. The start is the same in every call. */
  Outcome validate(Supplier<Policy<S>> candidate, Supplier<Policy<S>> start);
}
