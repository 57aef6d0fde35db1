package slotwise.env.objective;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import slotwise.env.cluster.Objective;

/** The built-in objectives by the names that configs give them. */
public final class Objectives {
  private static final List<Objective> MEANS =
      List.of(
          Objective.SLOWDOWN,
          Objective.COMPLETION_TIME,
          Objective.BOUNDED_SLOWDOWN,
          Objective.WEIGHTED_SLOWDOWN,
          Objective.WEIGHTED_COMPLETION_TIME,
          Objective.WEIGHTED_BOUNDED_SLOWDOWN,
          new DeadlineMisses());

  private static final Pattern PERCENTILE =
      Pattern.compile("(?i)p([1-9]\\d(?:\\.\\d{1,2})?)(bounded)?slowdown");

  public static final String NAMES_IN_WORDS =
      MEANS.stream().map(Objective::name).collect(Collectors.joining(", "))
          + ", or a percentile such as p95Slowdown or p99.9BoundedSlowdown";

  private Objectives() {}

  /** Whether it is a mean of delays, which knows neither weights nor a limit on waits. */
  public static boolean isPlain(Objective objective) {
    return objective.equals(Objective.SLOWDOWN)
        || objective.equals(Objective.COMPLETION_TIME)
        || objective.equals(Objective.BOUNDED_SLOWDOWN);
  }

  /** Letter case does not matter. */
  public static Optional<Objective> named(String name) {
    Matcher parts = PERCENTILE.matcher(name);
    if (!parts.matches()) {
      return MEANS.stream().filter(one -> one.name().equalsIgnoreCase(name)).findAny();
    }
    return Optional.of(
        new Percentile(
            parts.group(2) == null ? Objective.SLOWDOWN : Objective.BOUNDED_SLOWDOWN,
            Double.parseDouble(parts.group(1))));
  }
}
