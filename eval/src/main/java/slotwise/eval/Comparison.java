package slotwise.eval;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import slotwise.eval.stats.Groups;
import slotwise.eval.stats.Interval;
import slotwise.eval.waits.JobWaits;

/**
 * The results of several policies on the same jobs or requests, in any environment.
 *
 * @param <M> that environment's metrics
 */
public final class Comparison<M> {
  /** What was measured of a policy, with its costs summed by {@link Groups}. */
  record Entrant<M>(
      Contender<?> contender, M metrics, double score, Groups.Sample costs, JobWaits waits) {}

  private final String scoreName;
  private final Groups groups;
  private final Map<String, Groups.Sample> costs = new HashMap<>();
  private final List<PolicyResult<M>> results;

  Comparison(String scoreName, Groups groups, List<Entrant<M>> entrants) {
    this.scoreName = scoreName;
    this.groups = groups;
    entrants.forEach(one -> costs.put(one.contender().name(), one.costs()));
    Optional<Entrant<M>> bestRule =
        entrants.stream()
            .filter(one -> !one.contender().learned())
            .min(Comparator.comparingDouble(Entrant::score));
    results =
        entrants.stream()
            .map(
                one ->
                    new PolicyResult<>(
                        one.contender().name(),
                        one.contender().learned(),
                        one.contender().settings(),
                        one.score(),
                        groups.mean(one.costs()),
                        bestRule.stream().mapToDouble(rule -> one.score() - rule.score()).findAny(),
                        bestRule.flatMap(
                            rule -> groups.pairedDifference(one.costs(), rule.costs())),
                        one.waits(),
                        one.metrics()))
            .toList();
  }

  /** The score's name for people, such as "mean slowdown". */
  public String scoreName() {
    return scoreName;
  }

  /** The results in the order that the policies ran. */
  public List<PolicyResult<M>> results() {
    return results;
  }

  /** The results, best first. */
  public List<PolicyResult<M>> ranked() {
    return results.stream().sorted(Comparator.comparingDouble(PolicyResult::score)).toList();
  }

  /** The result of the policy with this name, which must have run. */
  public PolicyResult<M> of(String policy) {
    return results.stream()
        .filter(result -> result.policy().equals(policy))
        .findAny()
        .orElseThrow(() -> new IllegalArgumentException(policy + " was not evaluated"));
  }

  /** The rule with the lowest score, if there was a rule. */
  public Optional<PolicyResult<M>> bestBaseline() {
    return ranked().stream().filter(result -> !result.learned()).findFirst();
  }

  /** The first policy's score minus the second's, paired on the same jobs or requests. */
  public Optional<Interval> difference(PolicyResult<M> first, PolicyResult<M> second) {
    return groups.pairedDifference(
        Objects.requireNonNull(costs.get(first.policy())),
        Objects.requireNonNull(costs.get(second.policy())));
  }
}
