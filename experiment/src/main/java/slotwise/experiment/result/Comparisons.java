package slotwise.experiment.result;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import slotwise.eval.Comparison;
import slotwise.eval.PolicyResult;
import slotwise.eval.stats.Interval;

/** The columns and sentences that the findings of every environment share. */
public final class Comparisons {
  /** The order of a table's rows. */
  public static final Comparator<PolicyResult<?>> BEST_FIRST =
      Comparator.comparingDouble(PolicyResult::score);

  private Comparisons() {}

  /** A list of columns that begins with the policy. */
  public static <M> Columns<PolicyResult<M>> newColumns(Comparison<M> comparison) {
    var columns = new Columns<>(comparison.results());
    columns.add("policy", PolicyResult::policy).shown("", "policy");
    columns.add("learned", PolicyResult::learned);
    return columns;
  }

  /** Adds the difference from the best rule to the data. */
  public static <M> void addVersusBest(Columns<PolicyResult<M>> columns) {
    columns.add("versusBest", result -> result.versusBest().map(Interval::estimate));
    columns.addEnds("versusBest", PolicyResult::versusBest);
  }

  /** Adds that difference, multiplied by the scale, to the table if there was a rule. */
  public static <M> void showVersusBest(
      Columns<PolicyResult<M>> columns, Comparison<M> comparison, String figure, double scale) {
    Function<Interval, String> cell =
        gap ->
            String.format(
                Locale.ROOT,
                "%+.3f (%+.3f to %+.3f)",
                scale * gap.estimate(),
                scale * gap.low(),
                scale * gap.high());
    bestBaseline(comparison)
        .ifPresent(
            best ->
                columns
                    .add(
                        one ->
                            one.policy().equals(best)
                                ? "best baseline"
                                : one.versusBest().map(cell))
                    .shown(figure + " minus " + best + "'s", "(95% interval)"));
  }

  /** The name of the rule with the lowest score, if there was a rule. */
  public static Optional<String> bestBaseline(Comparison<?> comparison) {
    return comparison.bestBaseline().map(PolicyResult::policy);
  }

  /** A sentence for each policy that has settings, best first. */
  public static List<String> settings(Comparison<?> comparison) {
    return comparison.ranked().stream()
        .filter(result -> !result.settings().isEmpty())
        .map(result -> result.policy() + ": " + result.settings() + ".")
        .toList();
  }
}
