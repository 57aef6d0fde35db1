package slotwise.experiment.verdict;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import slotwise.eval.Comparison;
import slotwise.eval.PolicyResult;
import slotwise.eval.stats.Interval;
import slotwise.eval.stats.Outcome;
import slotwise.experiment.result.Numbers;

/** Reaches the {@link Verdict} on a comparison, by the same standards in every environment. */
public final class Judge<M> {
  /**
   * A rule that the judged policies are compared with.
   *
   * @param role why it was chosen, as in "the best baseline", or empty if its name says enough
   */
  public record Rival(String rule, String role) {}

  private final Comparison<M> comparison;
  private final List<PolicyResult<M>> judged;
  private final List<Caveat> ofTraining;

  /**
   * @param named the policies that were asked for by name
   * @param ofTraining the caveats that come from how the learned policies were trained
   */
  public Judge(Comparison<M> comparison, List<String> named, List<Caveat> ofTraining) {
    this.comparison = comparison;
    this.ofTraining = ofTraining;
    List<PolicyResult<M>> ranked = comparison.ranked();
    List<PolicyResult<M>> learned = ranked.stream().filter(PolicyResult::learned).toList();
    judged =
        learned.isEmpty()
            ? List.of(
                ranked.stream()
                    .filter(rule -> named.contains(rule.policy()))
                    .findFirst()
                    .orElse(ranked.get(0)))
            : learned;
  }

  public Comparison<M> comparison() {
    return comparison;
  }

  /**
   * Compares with the best other rule, and then with each further rival that is a different one.
   */
  public Verdict verdict(Wording wording, List<Rival> further) {
    List<Contest> contests = new ArrayList<>();
    List<Caveat> caveats = new ArrayList<>();
    for (PolicyResult<M> policy : judged) {
      List<Contest> own =
          rivalsOf(policy, further).stream().map(rival -> contest(policy, rival, wording)).toList();
      contests.addAll(own);
      caveats.addAll(new WaitCaveats(comparison, wording).of(policy, own));
    }
    caveats.addAll(ofTraining);
    return new Verdict(judged.get(0).policy(), List.copyOf(contests), List.copyOf(caveats));
  }

  private List<Rival> rivalsOf(PolicyResult<M> policy, List<Rival> further) {
    String role = policy.learned() ? "the best baseline" : "the best other rule";
    Stream<Rival> best =
        comparison.ranked().stream()
            .filter(other -> !other.learned() && !other.equals(policy))
            .limit(1)
            .map(rule -> new Rival(rule.policy(), role));
    Set<String> met = new HashSet<>(Set.of(policy.policy()));
    return Stream.concat(best, further.stream()).filter(rival -> met.add(rival.rule())).toList();
  }

  private Contest contest(PolicyResult<M> policy, Rival rival, Wording wording) {
    PolicyResult<M> rule = comparison.of(rival.rule());
    Optional<Interval> difference = comparison.difference(policy, rule);
    Outcome outcome = Outcome.of(difference);
    String against = rival.role().isEmpty() ? rival.rule() : rival.role() + ", " + rival.rule();
    String scores =
        wording.score().apply(policy.score()) + " against " + wording.score().apply(rule.score());
    String sentence =
        outcome == Outcome.TIE
            ? "No clear difference between %s and %s: the %s is %s%s."
                .formatted(
                    policy.policy(),
                    against,
                    comparison.scoreName(),
                    scores,
                    policy.score() == rule.score() ? "" : doubt(difference, wording))
            : "%s %s %s: its %s is %s."
                .formatted(
                    policy.policy(),
                    outcome == Outcome.WIN ? "beats" : "loses to",
                    against,
                    comparison.scoreName(),
                    change(policy.score(), rule.score()) + scores);
    return new Contest(
        policy.policy(),
        rival.rule(),
        outcome,
        difference,
        policy.waits().longerThan(rule.waits()),
        sentence);
  }

  private static String change(double score, double rule) {
    return rule == 0
        ? ""
        : Numbers.percent(Math.abs(score / rule - 1), 1)
            + (score < rule ? " lower, " : " higher, ");
  }

  private static String doubt(Optional<Interval> difference, Wording wording) {
    return difference
        .map(
            gap ->
                ", which could be chance (the 95%% interval of the difference is %s to %s)"
                    .formatted(wording.score().apply(gap.low()), wording.score().apply(gap.high())))
        .orElse(", on too few " + wording.thing() + "s to rule out chance");
  }
}
