package slotwise.cli.sweep;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import slotwise.cli.output.Findings;
import slotwise.cli.output.Json;
import slotwise.cli.report.Facts;
import slotwise.cli.report.LineChart;
import slotwise.cli.report.Report;
import slotwise.eval.Interval;
import slotwise.eval.Ranking;

/**
 * A finished run's test, in any environment. It is written last, so it marks the run as finished.
 *
 * @param figure the score's name for people, such as "mean slowdown"
 * @param costName what each job or request has of it, such as "slowdown"
 * @param processor what the run ended on, since another kind gives other weights
 * @param scores best first
 */
public record RunResult(String figure, String costName, String processor, List<Score> scores) {
  /** What a sweep calls the policy that a run trained. */
  public static final String LEARNED = "learned";

  public static final String FILE = "ranking.json";

  /**
   * One policy's test.
   *
   * @param interval its score's, over the test's jobs or requests
   * @param versusBest its score minus the best baseline's, paired on them
   * @param figures every number that {@code eval} would print for it, by its name in JSON
   * @param percentAtMost the distribution of costs, for the learned policy and the best rule
   */
  public record Score(
      String policy,
      double score,
      @Nullable Interval interval,
      @Nullable Interval versusBest,
      Map<String, Double> figures,
      NavigableMap<Double, Double> percentAtMost) {}

  static RunResult of(Report report) {
    Findings findings = report.findings();
    Map<String, Map<String, Double>> figures = new HashMap<>();
    for (JsonElement result : findings.csvRows()) {
      JsonObject row = result.getAsJsonObject();
      figures.put(row.get("policy").getAsString(), numbersIn(row));
    }
    return new RunResult(
        findings.ranking().figure(),
        report.exhibits().costName(),
        Facts.processor(),
        findings.ranking().entries().stream()
            .map(
                entry ->
                    new Score(
                        entry.policy(),
                        entry.score(),
                        entry.interval().orElse(null),
                        entry.versusBest().orElse(null),
                        Objects.requireNonNull(figures.get(entry.policy())),
                        distribution(report, entry)))
            .toList());
  }

  static boolean isIn(Path folder) {
    return Files.exists(folder.resolve(FILE));
  }

  static RunResult read(Path folder) throws IOException {
    return Json.read(folder.resolve(FILE), RunResult.class);
  }

  void write(Path folder) {
    Json.write(folder.resolve(FILE), this);
  }

  public Score of(String policy) {
    return scores.stream().filter(score -> score.policy().equals(policy)).findAny().orElseThrow();
  }

  /** Best first. */
  public List<String> rules() {
    return scores.stream().map(Score::policy).filter(name -> !name.equals(LEARNED)).toList();
  }

  private static NavigableMap<Double, Double> distribution(Report report, Ranking.Entry entry) {
    NavigableMap<Double, Double> percentAtMost = new TreeMap<>();
    if (entry.learned() || report.findings().ranking().bestBaseline().equals(Optional.of(entry))) {
      for (LineChart.Point point : report.exhibits().costs(entry.policy()).atMost()) {
        percentAtMost.put(point.x(), point.y().mean());
      }
    }
    return percentAtMost;
  }

  /** The ends of intervals over jobs are left out: their mean over seeds would mean nothing. */
  private static Map<String, Double> numbersIn(JsonObject row) {
    Map<String, Double> numbers = new LinkedHashMap<>();
    row.asMap()
        .forEach(
            (key, value) -> {
              if (value instanceof JsonPrimitive number
                  && number.isNumber()
                  && !key.matches(".*(Low|High)")) {
                numbers.put(key, number.getAsDouble());
              }
            });
    return numbers;
  }
}
