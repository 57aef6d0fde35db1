package slotwise.eval;

import java.util.function.Supplier;
import slotwise.agent.Policy;

/**
 * A policy in a comparison.
 *
 * @param name the name or path that the user typed
 * @param settings what tuning chose for a rule, or how a network acts
 * @param policies gives a policy for one thread
 */
public record Contender<S>(
    String name, boolean learned, String settings, Supplier<Policy<S>> policies) {}
