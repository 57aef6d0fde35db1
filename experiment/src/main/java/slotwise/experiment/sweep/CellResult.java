package slotwise.experiment.sweep;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import slotwise.eval.stats.Interval;
import slotwise.eval.stats.Outcome;
import slotwise.experiment.chart.LineChart;
import slotwise.experiment.result.Estimate;
import slotwise.experiment.verdict.Caveat;
import slotwise.train.Progress;
import slotwise.train.run.MetricsLog;
import slotwise.train.run.RunFolder;

/**
 * A cell's finished runs. Its rules and its test do not depend on the training seed.
 *
 * @param runs by their folders, in order of seed. There are none if every run failed
 */
public record CellResult(Cell cell, Map<Path, RunResult> runs) {

  public boolean isEmpty() {
    return runs.isEmpty();
  }

  public String figure() {
    return first().figure();
  }

  /** Best first. */
  public List<String> rules() {
    return isEmpty() ? List.of() : first().rules();
  }

  /** Scores alone would not tell two tests apart in which no rule misses a request. */
  List<List<Object>> rulesFigures() {
    return rules().stream()
        .map(
            rule -> List.<Object>of(score(rule), figure(rule, "jobs"), figure(rule, "utilisation")))
        .toList();
  }

  public Optional<String> bestRule() {
    return rules().stream().findFirst();
  }

  /** Missing for a rule that this cell did not run. */
  public Estimate score(String policy) {
    return policy.equals(RunResult.LEARNED) || rules().contains(policy)
        ? mean(run -> run.of(policy).score())
        : Estimate.MISSING;
  }

  /** The score with an interval for a ranking: see {@link AcrossSeeds#whiskers}. */
  public Estimate rankedScore(String policy, int seeds) {
    return seeds > 1 || isEmpty()
        ? score(policy)
        : new Estimate(score(policy).mean(), Optional.ofNullable(first().of(policy).interval()));
  }

  /** The same for the share, which must not be missing. */
  public Estimate rankedShare(int seeds) {
    Interval difference = first().of(RunResult.LEARNED).versusBest();
    double rule = bestRuleScore().mean();
    return seeds > 1 || difference == null
        ? share()
        : Estimate.of(
            new Interval(
                share().mean(), 1 + difference.low() / rule, 1 + difference.high() / rule));
  }

  public Estimate learned() {
    return score(RunResult.LEARNED);
  }

  /** One run's score, which is missing if it failed. */
  public Estimate learned(Run run) {
    return runs.entrySet().stream()
        .filter(finished -> finished.getKey().endsWith(run.name()))
        .map(finished -> Estimate.of(finished.getValue().of(RunResult.LEARNED).score()))
        .findAny()
        .orElse(Estimate.MISSING);
  }

  public Estimate bestRuleScore() {
    return bestRule().map(this::score).orElse(Estimate.MISSING);
  }

  /**
   * The learned policy's score as a share of the best rule's. A negative score has no such share.
   */
  public Estimate share() {
    double rule = bestRuleScore().mean();
    return rule < 0 ? Estimate.MISSING : mean(run -> run.of(RunResult.LEARNED).score() / rule);
  }

  public Set<String> figureNames(String policy) {
    return first().of(policy).figures().keySet();
  }

  public Estimate figure(String policy, String name) {
    return mean(run -> run.of(policy).figures().getOrDefault(name, Double.NaN));
  }

  /** A difference counts only if it is clear both across seeds and over the test's jobs. */
  public Outcome outcome() {
    double rule = bestRuleScore().mean();
    if (learned().high() < rule && endOverJobs(Interval::high) < 0) {
      return Outcome.WIN;
    }
    return learned().low() > rule && endOverJobs(Interval::low) > 0 ? Outcome.LOSS : Outcome.TIE;
  }

  /** How many of the runs have a caveat of this kind. */
  public long runsWith(Caveat.Kind kind) {
    return runs.values().stream()
        .filter(run -> run.caveats().stream().anyMatch(caveat -> caveat.kind() == kind))
        .count();
  }

  /** The mean validation score at each iteration that every run validated. */
  public List<LineChart.Point> validationCurve() throws IOException {
    return curve(Progress::validationScore);
  }

  public List<LineChart.Point> trainingCurve() throws IOException {
    return curve(row -> OptionalDouble.of(row.trainingScore()));
  }

  private List<LineChart.Point> curve(Function<Progress, OptionalDouble> figure)
      throws IOException {
    Map<Integer, List<Double>> scores = new TreeMap<>();
    for (Path folder : runs.keySet()) {
      for (Progress row : MetricsLog.read(folder.resolve(RunFolder.METRICS))) {
        figure
            .apply(row)
            .ifPresent(
                score ->
                    scores.computeIfAbsent(row.iteration(), at -> new ArrayList<>()).add(score));
      }
    }
    return scores.entrySet().stream()
        .filter(at -> at.getValue().size() == runs.size())
        .map(at -> new LineChart.Point(at.getKey(), AcrossSeeds.mean(at.getValue(), one -> one)))
        .toList();
  }

  public String costName() {
    return first().costName();
  }

  /** The percentage of jobs or requests at or below each cost. */
  public List<LineChart.Point> distribution(String policy) {
    var seeds = runs.values().stream().map(run -> run.of(policy).percentAtMost()).toList();
    return seeds.stream()
        .flatMap(seed -> seed.keySet().stream())
        .distinct()
        .map(
            cost ->
                new LineChart.Point(
                    cost, AcrossSeeds.percentage(seeds, seed -> atMost(cost, seed))))
        .toList();
  }

  private static double atMost(double cost, NavigableMap<Double, Double> percentAtMost) {
    Map.Entry<Double, Double> below = percentAtMost.floorEntry(cost);
    return below == null ? 0 : below.getValue();
  }

  private double endOverJobs(ToDoubleFunction<Interval> end) {
    return mean(run -> {
          Interval difference = run.of(RunResult.LEARNED).versusBest();
          return difference == null ? Double.NaN : end.applyAsDouble(difference);
        })
        .mean();
  }

  private Estimate mean(ToDoubleFunction<RunResult> figure) {
    return AcrossSeeds.mean(runs.values(), figure);
  }

  private RunResult first() {
    return runs.values().iterator().next();
  }
}
