package slotwise.experiment.chart;

import java.io.File;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import slotwise.eval.Comparison;
import slotwise.eval.PolicyResult;

/** The few policies that a report's pictures follow, and the names that all policies go by. */
public final class FeaturedPolicies {
  /** What people run where nobody has tuned anything. */
  private static final List<String> CUSTOMARY = List.of("sjf", "sjf-best-fit", "easy", "grandslam");

  private static final int MOST_FOLLOWED = 5;
  private static final int MOST_REPLAYED = 3;

  private final Comparison<?> comparison;
  private final List<String> named;

  /** Takes the policies that the user asked for by name. */
  public FeaturedPolicies(Comparison<?> comparison, List<String> named) {
    this.comparison = comparison;
    this.named = named;
  }

  /** The best of the policies that the user named, or else the best of all. */
  public String lead() {
    return Stream.concat(
            policies(result -> named.contains(result.policy())), policies(result -> true))
        .findFirst()
        .orElseThrow();
  }

  /** The lead, the best other rule, the customary rule and other named policies, where they ran. */
  public List<String> followed() {
    String lead = lead();
    return Stream.of(
            Stream.of(lead),
            policies(result -> !result.learned() && !result.policy().equals(lead)).limit(1),
            policies(result -> CUSTOMARY.contains(result.policy())).limit(1),
            policies(result -> named.contains(result.policy())))
        .flatMap(Function.identity())
        .distinct()
        .limit(MOST_FOLLOWED)
        .toList();
  }

  /** The first few of those, since each one's episode is run again. */
  public List<String> replayed() {
    return followed().stream().limit(MOST_REPLAYED).toList();
  }

  /**
   * The text with each policy's absolute path cut to the shortest ending that tells it from the
   * others, since its folders may name a person or a site.
   */
  public String shown(String text) {
    List<String> longestFirst =
        policies(result -> new File(result.policy()).isAbsolute())
            .sorted(Comparator.comparingInt(String::length).reversed())
            .toList();
    for (String path : longestFirst) {
      text = text.replace(path, shortestEnding(path));
    }
    return text;
  }

  private String shortestEnding(String path) {
    for (int cut = path.lastIndexOf(File.separatorChar);
        cut >= 0;
        cut = path.lastIndexOf(File.separatorChar, cut - 1)) {
      String ending = path.substring(cut);
      if (policies(result -> (File.separator + result.policy()).endsWith(ending)).count() == 1) {
        return ending.substring(1);
      }
    }
    return path;
  }

  private Stream<String> policies(Predicate<PolicyResult<?>> included) {
    return comparison.ranked().stream().filter(included).map(PolicyResult::policy);
  }
}
