package slotwise.train.rollout;

import java.util.function.Supplier;
import slotwise.agent.Policy;

/** Scores a network on the validation workloads, and says whether it surely beats the first one. */
public interface Validator<S> {
  /**
   * One network's result.
   *
   * @param beatsStart whether it may take the place of the network that training began with
   */
  record Outcome(double score, boolean beatsStart) {}

  /** Each supplier gives a policy for one thread. The start is the same in every call. */
  Outcome validate(Supplier<Policy<S>> candidate, Supplier<Policy<S>> start);
}
