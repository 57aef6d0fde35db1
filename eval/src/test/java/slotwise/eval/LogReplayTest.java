package slotwise.eval;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static slotwise.eval.LogFixtures.jobs;
import static slotwise.eval.LogFixtures.play;
import static slotwise.eval.LogFixtures.pool;
import static slotwise.eval.LogFixtures.randomNetwork;
import static slotwise.eval.LogFixtures.randomRows;
import static slotwise.eval.LogFixtures.rule;
import static slotwise.eval.LogFixtures.starts;

import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import slotwise.agent.Policy;
import slotwise.env.cluster.ClusterState;
import slotwise.env.cluster.Objective;
import slotwise.env.cluster.Schedule;
import slotwise.env.hpc.HpcCluster;
import slotwise.env.hpc.LogSimulator;
import slotwise.env.hpc.LogState;
import slotwise.env.hpc.QueueSearch;
import slotwise.env.workload.Jobset;
import slotwise.eval.hpc.LogMetrics;

class LogReplayTest {
  private static final int HOUR = 3_600;
  private static final HpcCluster FOUR = pool(4);
  private static final HpcCluster MIXED = pool(12, 100, 6);

  private static long[] startsUnder(String name, int[]... rows) {
    return starts(play(rule(name, FOUR), FOUR, jobs(rows)));
  }

  private static int[] job(int arrival, int runTime, int estimate, int processors) {
    return new int[] {arrival, runTime, estimate, 0, processors};
  }

  @Test
  void easyBackfillsByTheEstimateAndNotByTheRunTime() {
    int[][] rows = {job(0, 100, 100, 3), job(1, 50, 50, 4), job(2, 5, 200, 1), job(3, 90, 97, 1)};

    assertThat(startsUnder("fcfs", rows)).containsExactly(0, 100, 150, 150);
    assertThat(startsUnder("fcfs-firstfit", rows)).containsExactly(0, 100, 2, 7);
    assertThat(startsUnder("easy", rows)).containsExactly(0, 100, 150, 3);
  }

  @Test
  void aJobPastItsEstimateKeepsItsProcessorsAndIsExpectedToEndNow() {
    assertThat(startsUnder("easy", job(0, 100, 10, 3), job(20, 5, 5, 4), job(30, 1, 1, 1)))
        .containsExactly(0, 100, 105);
    assertThat(startsUnder("easy", job(0, 100, 10, 3), job(20, 5, 5, 2), job(30, 500, 500, 1)))
        .containsExactly(0, 100, 30);
  }

  @Test
  void conservativeProtectsEveryEarlierJobWhereEasyProtectsTheFirst() {
    int[][] rows = {
      job(0, 100, 100, 3),
      job(1, 100, 100, 2),
      job(2, 100, 100, 4),
      job(3, 300, 300, 1),
      job(4, 50, 50, 1)
    };

    assertThat(startsUnder("easy", rows)).containsExactly(0, 100, 303, 3, 100);
    assertThat(startsUnder("conservative", rows)).containsExactly(0, 100, 200, 300, 4);
  }

  @Test
  void runTimesFromASecondToWeeksTakeAFewSteps() {
    var simulator = new LogSimulator(FOUR, Objective.BOUNDED_SLOWDOWN);
    int weeks = 500 * HOUR;

    double reward =
        Episodes.play(
            simulator,
            jobs(job(0, 1, 1, 4), job(1, weeks, 60, 4), job(2, 1, 1, 1)),
            rule("easy", FOUR).get(),
            new SplittableRandom(0));

    assertThat(simulator.steps()).isLessThan(10);
    assertThat(reward).isCloseTo(-(1 + 1 + weeks / 10.0), within(1e-6));
  }

  /** Narrow jobs keep the cluster from ever falling empty, and one job needs all of it. */
  private static Jobset streamAroundAWideJob() {
    int[][] rows =
        IntStream.range(0, 400)
            .mapToObj(i -> job(i * HOUR / 2, HOUR, HOUR, 1))
            .toArray(int[][]::new);
    rows[1] = job(1, 5 * HOUR, 5 * HOUR, 4);
    return jobs(rows);
  }

  @Test
  void theGuardEndsTheWaitOfAJobThatFirstFitStarves() {
    assertThat(play(rule("saf-firstfit", FOUR), FOUR, streamAroundAWideJob()).waitTicks(1))
        .isGreaterThan(200 * HOUR);
    assertThat(play(rule("saf-guard-6h", FOUR), FOUR, streamAroundAWideJob()).waitTicks(1))
        .isBetween(6L * HOUR, 8L * HOUR);
  }

  @Test
  void noNetworkKeepsAWideJobFarPastItsGuard() {
    IntFunction<Long> longestWait =
        hours ->
            IntStream.range(0, 20)
                .mapToLong(
                    seed ->
                        play(randomNetwork(hours, seed), FOUR, streamAroundAWideJob()).waitTicks(1))
                .max()
                .orElseThrow();

    assertThat(longestWait.apply(0)).isGreaterThan(200 * HOUR);
    assertThat(longestWait.apply(10)).isLessThanOrEqualTo(18 * HOUR);
  }

  @Test
  void theDeadlineFollowsEasysWaitsAtAnyScale() {
    for (int grid : new int[] {1_200, 36_000}) {
      Jobset jobs = streamAroundWideJobs(grid);
      long underEasy = longestWait(play(rule("easy", FOUR), FOUR, jobs));

      assertThat(longestWait(play(rule("saf-firstfit", FOUR), FOUR, jobs)))
          .isGreaterThan(10 * underEasy);
      assertThat(longestWait(play(rule("saf-guard", FOUR), FOUR, jobs)))
          .isBetween(underEasy, underEasy * 3 / 2);
    }
  }

  /** Three jobs that need the whole cluster come together, twice, among narrow ones. */
  private static Jobset streamAroundWideJobs(int grid) {
    return jobs(
        IntStream.range(0, 400)
            .mapToObj(
                i ->
                    i % 150 >= 20 && i % 150 < 23 && i < 300
                        ? job(i * grid, 4 * grid, 4 * grid, 4)
                        : job(i * grid, 2 * grid + 1, 2 * grid + 1, 1))
            .toArray(int[][]::new));
  }

  private static long longestWait(Schedule schedule) {
    return IntStream.range(0, schedule.jobs().size())
        .mapToLong(schedule::waitTicks)
        .max()
        .orElseThrow();
  }

  @Test
  void aMissingEstimateIsForecastFromTheUsersLastTwoFinishedJobs() {
    // The last job is expected to take (10 + 30) / 2 s. Only then can it pass the wide one.
    IntFunction<Long> start =
        gap ->
            startsUnder(
                "easy",
                job(0, 10, 0, 1),
                job(0, 30, 0, 1),
                job(100, gap + 2, gap + 2, 3),
                job(101, 5, 5, 4),
                job(102, 900, 0, 1))[4];

    assertThat(start.apply(20)).isEqualTo(102);
    assertThat(start.apply(19)).isEqualTo(126);
  }

  @Test
  void easyPlusPlusBackfillsTheShortestPredictionFirst() {
    // User 0 asks for 1,000 s and needs 20. User 1 has no past, and asks for 50.
    int[][] rows = {
      job(0, 10, 1_000, 1),
      job(0, 30, 1_000, 1),
      {100, 100, 100, 1, 3},
      {101, 5, 5, 1, 4},
      {102, 50, 50, 1, 1},
      job(102, 20, 1_000, 1)
    };

    assertThat(startsUnder("easy", rows)).endsWith(200, 102, 205);
    assertThat(startsUnder("easy++", rows)).endsWith(200, 122, 102);
  }

  @Test
  void easyPlusPlusFallsBackOnTheEstimateOfAJobThatOutlivesItsPrediction() {
    // The third job is predicted to end at 120. At 130 it is expected to end at 1,100 instead.
    int[][] rows = {
      job(0, 20, 20, 1),
      job(0, 20, 20, 1),
      job(100, 500, 1_000, 3),
      {101, 5, 5, 1, 4},
      {102, 900, 900, 1, 1},
      {130, 5, 5_000, 1, 4}
    };

    assertThat(startsUnder("easy++", rows)[4]).isEqualTo(130);
  }

  @Test
  void aSearchOfTheQueueFindsWhatAScanFinds() {
    QueueSearch.Order byArea = (group, state) -> group.leastEstimate() * group.leastWidth();
    var search = new QueueSearch(byArea, 5);
    int[] capacity = {12, 100, 6};
    int[] deepest = {0};
    Policy<ClusterState> easy = rule("easy", MIXED).get();
    Policy<ClusterState> checked =
        (state, random) -> {
          List<Integer> scanned =
              IntStream.range(0, state.filledSlots())
                  .map(state::filledSlot)
                  .filter(slot -> state.fitsNow(slot, 0))
                  .boxed()
                  .sorted(
                      Comparator.<Integer>comparingDouble(
                              slot ->
                                  state.duration(slot)
                                      * LogState.width(
                                          IntStream.range(0, 3)
                                              .map(r -> state.demand(slot, r))
                                              .toArray(),
                                          capacity))
                          .thenComparingInt(state::rank))
                  .limit(5)
                  .toList();
          assertThat(
                  IntStream.range(0, search.find((LogState) state, QueueSearch.Filter.FITS_NOW))
                      .mapToObj(search::slot)
                      .toList())
              .isEqualTo(scanned);
          deepest[0] = Math.max(deepest[0], state.filledSlots());
          return easy.choose(state, random);
        };

    play(() -> checked, MIXED, jobs(randomRows(1_500, 60, MIXED, new SplittableRandom(1))));

    assertThat(deepest[0]).isGreaterThan(200);
  }

  static Stream<String> policies() {
    return Stream.concat(
        Stream.of("network", "forecasting", "forecast", "easy++", "conservative"),
        LogFixtures.PRIORITIES.stream()
            .flatMap(
                name ->
                    Stream.of("", "-firstfit", "-easy", "-guard", "-guard-6h")
                        .map(mode -> name + mode)));
  }

  @ParameterizedTest
  @MethodSource("policies")
  void theFutureChangesNoEarlierDecision(String name) {
    int changedLater = 0;
    int trials = List.of("network", "forecasting").contains(name) ? 60 : 10;
    for (int seed = 0; seed < trials; seed++) {
      var random = new SplittableRandom(seed);
      Supplier<Policy<ClusterState>> policy = LogFixtures.policy(name, MIXED, seed);
      int[][] rows = randomRows(150, 1_200, MIXED, random);
      Stream.of(rows).filter(row -> row[3] == 0).forEach(row -> row[2] = Jobset.NO_ESTIMATE);
      Schedule before = play(policy, MIXED, jobs(rows));
      long present = rows[random.nextInt(30, 120)][0];

      int[][] later = randomRows(random.nextInt(100), 1_200, MIXED, random);
      Stream.of(later).forEach(row -> row[0] += (int) present + 1);
      int known = (int) Stream.of(rows).filter(row -> row[0] <= present).count();
      for (int job = 0; job < known; job++) {
        if (before.finish(job) > present) {
          rows[job][1] = (int) Math.max(0, present - before.start(job)) + 1 + random.nextInt(9_000);
        }
      }
      Schedule after =
          play(
              policy,
              MIXED,
              jobs(
                  Stream.concat(Stream.of(rows).limit(known), Stream.of(later))
                      .toArray(int[][]::new)));

      for (int job = 0; job < known; job++) {
        assertThat(Math.min(after.start(job), present + 1))
            .as("seed %d, job %d", seed, job)
            .isEqualTo(Math.min(before.start(job), present + 1));
        changedLater += after.start(job) == before.start(job) ? 0 : 1;
      }
    }
    assertThat(changedLater).isPositive();
  }

  @ParameterizedTest
  @ValueSource(strings = {"easy++", "network", "forecasting"})
  void aSimulatorAndAPolicyCarryNothingIntoTheNextEpisode(String name) {
    var random = new SplittableRandom(2);
    Jobset first = jobs(randomRows(900, 600, MIXED, random));
    Jobset second = jobs(randomRows(300, 600, MIXED, random));
    var simulator = new LogSimulator(MIXED, Objective.BOUNDED_SLOWDOWN);
    Policy<ClusterState> policy = LogFixtures.policy(name, MIXED, 3).get();

    Episodes.play(simulator, first, policy, random);
    Episodes.play(simulator, second, policy, random);

    assertThat(starts(simulator.schedule()))
        .isEqualTo(starts(play(LogFixtures.policy(name, MIXED, 3), MIXED, second)));
  }

  @Test
  void sizeClassesShareOutTheJobs() {
    HpcCluster cluster = pool(16);
    Schedule schedule =
        play(
            rule("fcfs", cluster),
            cluster,
            jobs(job(0, 100, 100, 16), job(0, 10, 10, 8), job(0, 20, 20, 2), job(0, 5, 5, 1)));

    var figures = LogMetrics.of(schedule, cluster, LogFixtures.WHOLE);

    assertThat(figures.sizeClasses())
        .extracting(LogMetrics.SizeClass::upTo)
        .containsExactly(1L, 8L, 64L);
    assertThat(figures.sizeClasses())
        .extracting(size -> size.waits().meanBoundedSlowdown())
        .containsExactly(10.5, 8.5, 1.0);
    assertThat(figures.all().p99BoundedSlowdown()).isEqualTo(11);
    assertThat(figures.all().interval()).isEmpty();
  }
}
