package slotwise.agent.rules;

import java.util.function.Supplier;
import slotwise.agent.Policy;

/**
 * One setting of a rule.
 *
 * @param settings what was chosen, for people; empty if the rule has nothing to tune
 * @param policies gives a policy for one thread
 */
public record Variant<S>(String settings, Supplier<Policy<S>> policies) {}
