package slotwise.eval.optimum;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import slotwise.agent.Policy;
import slotwise.agent.rules.RandomChoice;
import slotwise.agent.rules.Tetris;
import slotwise.env.InputException;
import slotwise.env.cluster.ClusterSimulator;
import slotwise.env.cluster.ClusterSpec;
import slotwise.env.cluster.ClusterState;
import slotwise.env.cluster.Machine;
import slotwise.env.cluster.Objective;
import slotwise.env.cluster.PlacementConstraints;
import slotwise.env.cluster.Schedule;
import slotwise.env.workload.Jobset;
import slotwise.eval.Episodes;
import slotwise.eval.Workers;

class OptimumTest {
  private static final ClusterSpec POOL = cluster(new Machine(List.of(10, 10), 1));
  private static final ClusterSpec UNEQUAL =
      cluster(
          new Machine(List.of(10, 10), 0.7),
          new Machine(List.of(7, 9), 2),
          new Machine(
              List.of(10, 10),
              9,
              new PlacementConstraints("", true, Set.of(), Set.of(), Set.of())));
  private static final int[] SHORT = {1, 2, 3, 5, 12};
  private static final int[] PRIMES = {101, 103, 107, 109, 113, 127};
  private static final List<Function<SearchSpace, Formulation>> MODELS =
      List.of(TimeIndexedModel::new, IntervalModel::new);

  static List<Objective> objectives() {
    return List.of(Objective.SLOWDOWN, Objective.COMPLETION_TIME, Objective.BOUNDED_SLOWDOWN);
  }

  @ParameterizedTest
  @MethodSource("objectives")
  void bothModelsAgreeWithBruteForce(Objective objective) {
    var random = new SplittableRandom(objective.name().hashCode());
    int improved = 0;
    for (int round = 0; round < 24; round++) {
      ClusterSpec cluster = round % 2 == 0 ? POOL : UNEQUAL;
      Jobset jobs = jobs(random, round % 2 == 0 ? 6 : 5, SHORT);
      Schedule known = play(cluster, jobs, round % 4 < 2 ? new RandomChoice() : new Tetris(0));
      double least = BruteForce.leastCost(jobs, cluster, objective);
      improved += least < known.totalCost(objective) - 1e-9 ? 1 : 0;
      var choices = new SearchSpace(cluster, objective, known);
      assertThat(choices.costs.unscaled(new TimeIndexedModel(choices).quickBound()))
          .isLessThan(least);
      for (Function<SearchSpace, Formulation> model : MODELS) {
        Solution solution = new Solver(cluster, objective, 10).solve(known, model);
        assertThat(solution.proved()).isTrue();
        assertThat(solution.lowerBound()).isCloseTo(least, within(1e-9));
        assertThat(solution.best().totalCost(objective)).isCloseTo(least, within(1e-9));
      }
    }
    assertThat(improved).isGreaterThan(10);
  }

  @Test
  void weightsWithoutASmallCommonDenominatorAreRoundedDown() {
    var builder = new Jobset.Builder("primes", 2);
    for (int duration : PRIMES) {
      builder.add(duration > 110 ? 40 : 0, duration, duration % 10, 4);
    }
    Jobset jobs = builder.build();
    double least = BruteForce.leastCost(jobs, POOL, Objective.SLOWDOWN);
    Solution solution =
        new Solver(POOL, Objective.SLOWDOWN, 10)
            .solve(play(POOL, jobs, new Tetris(1)), IntervalModel::new);
    assertThat(solution.lowerBound()).isLessThan(least).isCloseTo(least, within(1e-5));
  }

  @Test
  void itWaitsForAShortJobThatNoPolicyCanSeeComing() {
    var builder = new Jobset.Builder("0", 2);
    builder.add(1, 15_000, 10, 1);
    builder.add(3, 1, 10, 1);
    Jobset jobs = builder.build();
    OptimumBound limit = limit(POOL, List.of(jobs, new Jobset.Builder("empty", 2).build()), 1, 1);
    assertThat(limit.isOptimum()).isTrue();
    assertThat(limit.lowerBound()).isCloseTo((15_003 / 15_000.0 + 1) / 2, within(1e-12));
  }

  @Test
  void aSearchCutShortStillBoundsTheOptimumAndRepeatsOnAnyThreads() {
    var random = new SplittableRandom(3);
    List<Jobset> jobsets = Stream.generate(() -> jobs(random, 14, SHORT)).limit(3).toList();
    OptimumBound optimum = limit(POOL, jobsets, 100, 2);
    assertThat(optimum.isOptimum()).isTrue();
    for (double effort : new double[] {1e-6, 0.01, 0.1}) {
      OptimumBound cut = limit(POOL, jobsets, effort, 1);
      assertThat(cut.isOptimum()).isFalse();
      assertThat(cut.lowerBound()).isBetween(0.8 * optimum.lowerBound(), optimum.lowerBound());
      assertThat(cut.bestFound()).isGreaterThanOrEqualTo(optimum.bestFound());
      assertThat(limit(POOL, jobsets, effort, 3)).isEqualTo(cut);
    }
  }

  @Test
  void whatIsTooLargeIsRefusedWithEveryWayOut() {
    Machine[] machines = new Machine[Optimum.MAX_MACHINES + 1];
    Arrays.fill(machines, POOL.machines().get(0));
    List<Jobset> jobsets =
        Collections.nCopies(
            Optimum.MAX_JOBSETS + 1, jobs(new SplittableRandom(0), Optimum.MAX_JOBS + 1, SHORT));
    assertThatThrownBy(() -> Optimum.checkSize(cluster(machines), jobsets))
        .isInstanceOf(InputException.class)
        .hasMessageContainingAll("cluster.copies", "workload.steps", "eval.jobsets");
  }

  private static OptimumBound limit(
      ClusterSpec cluster, List<Jobset> jobsets, double effort, int threads) {
    var optimum = new Optimum(cluster, Objective.SLOWDOWN, jobsets.size());
    optimum.consider(jobsets.stream().map(jobs -> play(cluster, jobs, new Tetris(0))).toList());
    try (var workers = new Workers(threads)) {
      return optimum.solve(effort, workers, () -> {});
    }
  }

  private static ClusterSpec cluster(Machine... machines) {
    return new ClusterSpec(List.of("cpu", "memory"), List.of(machines), 10, 60, 20_000, 20);
  }

  private static Jobset jobs(RandomGenerator random, int count, int[] durations) {
    var builder = new Jobset.Builder("0", 2);
    for (int arrival = 0; builder.size() < count; arrival += random.nextInt(3)) {
      builder.add(
          arrival,
          durations[random.nextInt(durations.length)],
          random.nextInt(11),
          random.nextInt(1, 11));
    }
    return builder.build();
  }

  private static Schedule play(ClusterSpec cluster, Jobset jobs, Policy<ClusterState> policy) {
    var simulator = new ClusterSimulator(cluster, Objective.SLOWDOWN);
    Episodes.play(simulator, jobs, policy, new SplittableRandom(1));
    return simulator.schedule();
  }
}
