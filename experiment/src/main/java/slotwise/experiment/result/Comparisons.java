package slotwise.experiment.result;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import slotwise.eval.Comparison;
import slotwise.eval.PolicyResult;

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
    columns.add("versusBest", PolicyResult::minusBest);
    columns.addEnds("versusBest", PolicyResult::versusBest);
  }

  /** Adds that difference, multiplied by the scale, to the table if there was a rule. */
  public static <M> void showVersusBest(
      Columns<PolicyResult<M>> columns, Comparison<M> comparison, String figure, double scale) {
    DoubleFunction<String> signed = gap -> String.format(Locale.ROOT, "%+.3f", scale * gap);
    Function<PolicyResult<M>, String> cell =
        one ->
            signed.apply(one.minusBest().orElseThrow())
                + one.versusBest()
                    .map(
                        gap ->
                            " ("
                                + signed.apply(gap.low())
                                + " to "
                                + signed.apply(gap.high())
                                + ")")
                    .orElse("");
    bestBaseline(comparison)
        .ifPresent(
            best ->
                columns
                    .add(one -> one.policy().equals(best) ? "best baseline" : cell.apply(one))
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
