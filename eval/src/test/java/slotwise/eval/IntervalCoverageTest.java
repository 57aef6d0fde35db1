package slotwise.eval;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import slotwise.agent.Policy;
import slotwise.agent.rules.FirstComeFirstServed;
import slotwise.agent.rules.RandomChoice;
import slotwise.agent.rules.pipeline.PipelineRules;
import slotwise.agent.rules.pipeline.SlackRule;
import slotwise.env.cluster.ClusterSpec;
import slotwise.env.cluster.ClusterState;
import slotwise.env.cluster.Objective;
import slotwise.env.cluster.Paper;
import slotwise.env.generate.GeneratedWorkloads;
import slotwise.env.generate.TrainingLoads;
import slotwise.env.hpc.HpcCluster;
import slotwise.env.pipeline.Application;
import slotwise.env.pipeline.Due;
import slotwise.env.pipeline.Latency;
import slotwise.env.pipeline.PipelineSpec;
import slotwise.env.pipeline.PipelineState;
import slotwise.env.pipeline.PoissonRequests;
import slotwise.env.pipeline.Stage;
import slotwise.env.pipeline.TrainingMix;
import slotwise.env.workload.Jobset;
import slotwise.eval.cluster.ClusterMetrics;
import slotwise.eval.cluster.ClusterTestbed;
import slotwise.eval.hpc.LogTestbed;
import slotwise.eval.pipeline.PipelineTestbed;
import slotwise.eval.stats.Groups;
import slotwise.eval.stats.Interval;

/** A 95% interval must hold the true mean in at least 90 of 100 independent tests. */
class IntervalCoverageTest {
  private static final int TESTS = 100;
  private static final HpcCluster POOL = LogFixtures.pool(128);
  private static final ClusterTestbed CLUSTER =
      new ClusterTestbed(ClusterSpec.paper(), Objective.SLOWDOWN);

  /** Each job's cost in each test, under two policies. A shorter test is the start of a longer. */
  private record Costs(List<double[]> first, List<double[]> second) {}

  @Test
  void onShortAndLongLogs() {
    var testbed = new LogTestbed(POOL, Objective.BOUNDED_SLOWDOWN, LogFixtures.WHOLE);
    Costs costs =
        play(
            testbed,
            IntStream.range(0, TESTS).mapToObj(seed -> sessions(seed, 8_000)).toList(),
            LogFixtures.rule("easy", POOL),
            LogFixtures.rule("sjf-easy", POOL));

    assertCovers(costs, Groups.Costs.DELAYS, 2_000, 3_000, 8_000);
    var few = new Groups(IntStream.of(900), Groups.Costs.DELAYS);
    assertThat(few.mean(few.sample(Arrays.copyOf(costs.first().get(0), 900)))).isEmpty();
  }

  /**
   * The cluster keeps up at the first rate, barely does at the second, and falls behind at the
   * last.
   */
  @ParameterizedTest
  @ValueSource(doubles = {0.2, 0.3, 0.4})
  void onAJobFile(double rate) {
    int steps = (int) (2_300 / rate);
    var files =
        new GeneratedWorkloads(
            Paper.JOBS, 2, rate, steps, steps, 1, TESTS, 0, TrainingLoads.AS_TESTED);

    assertCovers(
        play(CLUSTER, files.test(), FirstComeFirstServed::new, RandomChoice::new),
        Groups.Costs.DELAYS,
        2_000);
  }

  @ParameterizedTest
  @ValueSource(doubles = {80, 110, 140})
  void onPipelines(double rate) {
    var step = new Application.Step(0, Latency.line(40, 5), 0, 1, 0);
    var spec =
        new PipelineSpec(
            List.of(new Stage("only", 1, 32)),
            List.of(new Application("app", 250_000, 1, List.of(step))),
            true,
            1,
            0.2,
            15);
    var episodes =
        new PoissonRequests(
            spec,
            rate,
            new PoissonRequests.Sizes(3_000, 3_000, 1, TESTS),
            TrainingMix.AROUND_THE_CONFIG,
            0);
    var options =
        new PipelineRules.Options(
            new SlackRule(Due.PROPORTIONAL, Due.PROPORTIONAL, OptionalInt.empty(), true, false),
            true);
    Function<String, Supplier<Policy<PipelineState>>> rule =
        name -> PipelineRules.variants(name, spec, options).get(0).policies();

    assertCovers(
        play(
            new PipelineTestbed(spec),
            episodes.test(),
            rule.apply("greedy"),
            rule.apply("greedy-drop")),
        Groups.Costs.MISSES,
        400,
        3_000);
  }

  @ParameterizedTest
  @ValueSource(ints = {6, 20})
  void onAFewJobsets(int count) {
    List<Jobset> all =
        new GeneratedWorkloads(
                Paper.JOBS, 2, 0.4, 50, 50, 1, TESTS * count, 0, TrainingLoads.AS_TESTED)
            .test();
    var rules =
        List.of(
            new Contender<ClusterState>("fcfs", true, "", FirstComeFirstServed::new),
            new Contender<ClusterState>("random", false, "", RandomChoice::new));
    try (var workers = new Workers(1)) {
      List<PolicyResult<ClusterMetrics>> results =
          IntStream.range(0, TESTS)
              .mapToObj(test -> all.subList(test * count, (test + 1) * count))
              .map(
                  jobsets ->
                      new Evaluator<>(CLUSTER, workers)
                          .compare(rules, jobsets, (name, schedules) -> {})
                          .of("fcfs"))
              .toList();
      assertCovers("mean", test -> results.get(test).interval());
      assertCovers("difference", test -> results.get(test).versusBest());
    }
  }

  @Test
  void noMissIn400RequestsLeavesRoomForSome() {
    var groups = new Groups(IntStream.of(400), Groups.Costs.MISSES);

    assertThat(groups.mean(groups.sample(new double[400]))).contains(new Interval(0, 0, 0.0625));
  }

  @Test
  void oneLargeJobsetAmongTinyOnesIsNotFiveSamples() {
    var groups = new Groups(IntStream.of(1_000, 3, 3, 3, 3), Groups.Costs.DELAYS);

    assertThat(groups.mean(groups.sample(new Random(1).doubles(1_012).toArray()))).isEmpty();
  }

  private static <S, W, R> Costs play(
      Testbed<S, W, R, ?> testbed,
      List<W> tests,
      Supplier<Policy<S>> first,
      Supplier<Policy<S>> second) {
    try (var workers = new Workers(2)) {
      Function<Supplier<Policy<S>>, List<double[]>> costs =
          policy ->
              new Evaluator<>(testbed, workers)
                  .schedule(policy, tests).stream()
                      .map(one -> testbed.costs(List.of(one)))
                      .toList();
      return new Costs(costs.apply(first), costs.apply(second));
    }
  }

  private static void assertCovers(Costs costs, Groups.Costs kind, int... lengths) {
    for (int length : lengths) {
      var groups = new Groups(IntStream.of(length), kind);
      Function<double[], Groups.Sample> start = all -> groups.sample(Arrays.copyOf(all, length));
      List<Groups.Sample> first = costs.first().stream().map(start).toList();
      List<Groups.Sample> second = costs.second().stream().map(start).toList();
      assertCovers("first, of " + length, test -> groups.mean(first.get(test)));
      assertCovers("second, of " + length, test -> groups.mean(second.get(test)));
      assertCovers(
          "difference, of " + length,
          test -> groups.pairedDifference(first.get(test), second.get(test)));
    }
  }

  /** The mean over all the tests stands for the truth. */
  private static void assertCovers(String what, IntFunction<Optional<Interval>> ofTest) {
    List<Interval> intervals =
        IntStream.range(0, TESTS).mapToObj(test -> ofTest.apply(test).orElseThrow()).toList();
    double truth = intervals.stream().mapToDouble(Interval::estimate).average().orElseThrow();
    assertThat(intervals.stream().filter(one -> one.low() <= truth && truth <= one.high()).count())
        .as(what)
        .isGreaterThanOrEqualTo(90);
  }

  /** Users submit runs of alike jobs, whose times range from seconds to days. The load is 0.65. */
  private static Jobset sessions(int seed, int jobs) {
    var random = new Random(new SplittableRandom(seed + 1_000).nextLong());
    List<int[]> rows = new ArrayList<>();
    for (double opens = 0; rows.size() < jobs; opens += 2_400 * random.nextExponential()) {
      int cpus = 1 << random.nextInt(7);
      double typical = random.nextInt(10) == 0 ? 15 : 1_200 * Math.exp(1.4 * random.nextGaussian());
      double submit = opens;
      do {
        int run = 1 + (int) Math.min(172_800, typical * Math.exp(0.5 * random.nextGaussian()));
        rows.add(new int[] {(int) submit, run, (int) (run * random.nextDouble(1, 4)), 0, cpus});
        submit += 600 * random.nextExponential();
      } while (random.nextDouble() < 0.7);
    }
    return LogFixtures.jobs(
        rows.stream().sorted(Comparator.comparingInt(row -> row[0])).toArray(int[][]::new));
  }
}
