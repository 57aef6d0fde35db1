package slotwise.experiment.sweep;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import slotwise.eval.Comparison;
import slotwise.eval.PolicyResult;
import slotwise.eval.stats.Interval;
import slotwise.experiment.EvaluationResult;
import slotwise.experiment.chart.ReportCharts;
import slotwise.experiment.result.Fields;
import slotwise.experiment.result.Host;
import slotwise.experiment.result.Json;
import slotwise.experiment.verdict.Caveat;

/**
 * A finished run's test, in any environment. It is written last, so it marks the run as finished.
 *
 * @param figure the score's name for people, such as "mean slowdown"
 * @param costName what each job or request has of it, such as "slowdown"
 * @param processor what the run ended on, since another kind gives other weights
 * @param scores best first
 * @param caveats those of its verdict, which the first release did not keep
 */
public record RunResult(
    String figure, String costName, String processor, List<Score> scores, List<Caveat> caveats) {
  public RunResult {
    caveats = Objects.requireNonNullElse(caveats, List.of());
  }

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

  static RunResult of(EvaluationResult<?> test) {
    Comparison<?> comparison = test.comparison();
    ReportCharts charts = test.charts().orElseThrow();
    List<Score> scores = new ArrayList<>();
    for (PolicyResult<?> result : comparison.ranked()) {
      boolean isDrawn = result.learned() || comparison.bestBaseline().equals(Optional.of(result));
      scores.add(
          new Score(
              result.policy(),
              result.score(),
              result.interval().orElse(null),
              result.versusBest().orElse(null),
              numbersIn(test.findings().summary().rows().get(comparison.results().indexOf(result))),
              isDrawn ? charts.costs(result.policy()).atMost() : new TreeMap<>()));
    }
    return new RunResult(
        comparison.scoreName(),
        charts.costName(),
        Host.processor(),
        scores,
        test.verdict().caveats());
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

  /** The ends of intervals over jobs are left out: their mean over seeds would mean nothing. */
  private static Map<String, Double> numbersIn(Fields row) {
    Map<String, Double> numbers = new LinkedHashMap<>();
    row.forEach(
        (key, value) -> {
          if (value instanceof Number number && !key.matches(".*(Low|High)")) {
            numbers.put(key, number.doubleValue());
          }
        });
    return numbers;
  }
}
