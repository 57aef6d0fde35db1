package slotwise.eval;

import java.util.List;
import java.util.function.Supplier;
import slotwise.agent.Policy;

/**
 * A policy in a comparison.
 *
 * @param name the name or path that the user typed
 * @param settings what tuning chose for a rule, or how a network acts
 * @param policies gives a policy for one thread
 * @param ifHonest the same for the cluster without its lie, where a rule would be set up otherwise
 */
public record Contender<S>(
    String name,
    boolean learned,
    String settings,
    Supplier<Policy<S>> policies,
    Supplier<Policy<S>> ifHonest) {
  /** Policies that share something, and so must play their episodes one by one, in order. */
  public interface InTurn<S> extends Supplier<Policy<S>> {}

  /** A policy that is set up the same whatever the machines report. */
  public Contender(String name, boolean learned, String settings, Supplier<Policy<S>> policies) {
    this(name, learned, settings, policies, policies);
  }

  public static <S> Contender<S> named(String name, List<Contender<S>> contenders) {
    return contenders.stream().filter(one -> one.name.equals(name)).findAny().orElseThrow();
  }
}
