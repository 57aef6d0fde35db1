package slotwise.eval;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * Policies in order of their mean cost on the same jobs or requests, in any environment.
 *
 * @param figure the cost's name for people, such as "mean slowdown"
 * @param entries best first
 */
public record Ranking(String figure, List<Entry> entries) {
  /**
   * One policy's place. The intervals are absent where there is too little to tell.
   *
   * @param versusBest its score minus the best baseline's, paired on the same jobs or requests
   */
  public record Entry(
      String policy,
      boolean learned,
      String settings,
      double score,
      Optional<Interval> interval,
      Optional<Interval> versusBest) {}

  /** A policy's score, and its costs summed by {@link Groups}. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared or shared.
  public record ScaledCosts(Contender<?> contender, double score, double[] groupTotals) {}

  public static Ranking of(String figure, Groups groups, List<ScaledCosts> costs) {
    List<ScaledCosts> ranked =
        costs.stream().sorted(Comparator.comparingDouble(ScaledCosts::score)).toList();
    Optional<ScaledCosts> best =
        ranked.stream().filter(one -> !one.contender().learned()).findFirst();
    return new Ranking(
        figure,
        ranked.stream()
            .map(
                one ->
                    new Entry(
                        one.contender().name(),
                        one.contender().learned(),
                        one.contender().settings(),
                        one.score(),
                        groups.mean(one.groupTotals()),
                        best.flatMap(
                            rule ->
                                groups.pairedDifference(one.groupTotals(), rule.groupTotals()))))
            .toList());
  }

  /** The rule with the lowest score, if there was a rule. */
  public Optional<Entry> bestBaseline() {
    return entries.stream().filter(entry -> !entry.learned()).findFirst();
  }

  public Entry entry(String policy) {
    return entries.stream().filter(entry -> entry.policy().equals(policy)).findAny().orElseThrow();
  }
}
