package slotwise.agent.rules;

import java.util.List;
import java.util.function.Supplier;
import slotwise.agent.Policy;

/**
 * One setting of a rule.
 *
 * @param settings what was chosen, for people; empty if the rule has nothing to tune
 * @param policies gives a policy for one thread
 */
public record Variant<S>(String settings, Supplier<Policy<S>> policies) {
  /** The variants of a rule that has nothing to tune. */
  public static <S> List<Variant<S>> only(Supplier<Policy<S>> policies) {
    return List.of(new Variant<>("", policies));
  }
}
