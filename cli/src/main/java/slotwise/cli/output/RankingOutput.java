package slotwise.cli.output;

import static slotwise.cli.output.TextTable.fixed;

import com.google.gson.JsonObject;
import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import slotwise.eval.Interval;
import slotwise.eval.Ranking;
import slotwise.eval.Ranking.Entry;

/** The words and fields of a {@link Ranking}, which every environment's findings share. */
final class RankingOutput {
  private RankingOutput() {}

  static JsonObject newRow(Entry entry) {
    var row = new JsonObject();
    row.addProperty("policy", entry.policy());
    row.addProperty("learned", entry.learned());
    return row;
  }

  /** Adds the estimate under the key, and the interval's ends under keys in Low and High. */
  static void addInterval(String key, Optional<Interval> interval, JsonObject row) {
    row.addProperty(key, interval.map(Interval::estimate).orElse(null));
    addEnds(key, interval, row);
  }

  static void addEnds(String key, Optional<Interval> interval, JsonObject row) {
    row.addProperty(key + "Low", interval.map(Interval::low).orElse(null));
    row.addProperty(key + "High", interval.map(Interval::high).orElse(null));
  }

  /** A table's cell for the difference from the best baseline, multiplied by {@code scale}. */
  static String versusBest(Ranking ranking, String policy, double scale) {
    Entry entry = ranking.entry(policy);
    if (ranking.bestBaseline().equals(Optional.of(entry))) {
      return "best baseline";
    }
    return entry
        .versusBest()
        .map(
            interval ->
                String.format(
                    Locale.ROOT,
                    "%+.3f (%+.3f to %+.3f)",
                    scale * interval.estimate(),
                    scale * interval.low(),
                    scale * interval.high()))
        .orElse("-");
  }

  static void printSettings(Ranking ranking, PrintWriter out) {
    ranking.entries().stream()
        .filter(entry -> !entry.settings().isEmpty())
        .forEach(entry -> out.println(entry.policy() + ": " + entry.settings() + "."));
  }

  /** The {@code things} are what was scheduled: "jobs" or "requests". */
  static List<String> verdict(Ranking ranking, String things) {
    return ranking.bestBaseline().stream()
        .flatMap(
            baseline ->
                ranking.entries().stream()
                    .filter(Entry::learned)
                    .map(learned -> verdict(learned, baseline, ranking.figure(), things)))
        .toList();
  }

  private static String verdict(Entry learned, Entry baseline, String figure, String things) {
    if (learned.versusBest().isEmpty()) {
      return "There are too few %s to tell %s from %s."
          .formatted(things, learned.policy(), baseline.policy());
    }
    Interval difference = learned.versusBest().get();
    String against = "the best baseline, " + baseline.policy();
    if (difference.low() <= 0 && difference.high() >= 0) {
      return learned.policy() + " cannot be told from " + against + ".";
    }
    if (baseline.score() == 0) {
      return "%s loses to %s, whose %s is 0.".formatted(learned.policy(), against, figure);
    }
    boolean wins = difference.high() < 0;
    return "%s %s %s: its %s is %s%% %s."
        .formatted(
            learned.policy(),
            wins ? "beats" : "loses to",
            against,
            figure,
            fixed(100 * Math.abs(difference.estimate()) / baseline.score(), 1),
            wins ? "lower" : "higher");
  }
}
