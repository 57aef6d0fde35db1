package slotwise.cli.output;

import static slotwise.cli.output.TextTable.fixed;

import com.google.gson.JsonObject;
import java.util.List;
import slotwise.eval.Ranking;
import slotwise.eval.optimum.OptimumBound;

/** Shows how far policies are from the {@link OptimumBound}. */
final class LimitOutput {
  private LimitOutput() {}

  static JsonObject toJson(OptimumBound limit) {
    var json = new JsonObject();
    json.addProperty("lowerBound", limit.lowerBound());
    json.addProperty("bestFound", limit.bestFound());
    json.addProperty("gap", limit.gap());
    json.addProperty("provedJobsets", limit.proved());
    return json;
  }

  static String leftToGain(OptimumBound limit, double mean) {
    return percent(limit.leftToGain(mean));
  }

  static List<String> verdict(OptimumBound limit, Ranking ranking) {
    Ranking.Entry first = ranking.entries().get(0);
    String left = leftToGain(limit, first.score());
    if (limit.isOptimum()) {
      return List.of(
          "The optimum, with every arrival known in advance, is a %s of %s: %s lower than %s's."
              .formatted(ranking.figure(), fixed(limit.bestFound(), 3), left, first.policy()));
    }
    return List.of(
        "Even with every arrival known in advance, the %s is at least %s: at most %s lower than %s's."
            .formatted(ranking.figure(), fixed(limit.lowerBound(), 3), left, first.policy()),
        "The best schedules found give %s, a gap of %s, with %d of %d proved optimal. A higher --effort may narrow it."
            .formatted(
                fixed(limit.bestFound(), 3),
                percent(limit.gap()),
                limit.proved(),
                limit.jobsets()));
  }

  private static String percent(double share) {
    return fixed(100 * share, 1) + "%";
  }
}
