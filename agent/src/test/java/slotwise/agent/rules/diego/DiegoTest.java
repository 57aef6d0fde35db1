package slotwise.agent.rules.diego;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import slotwise.agent.rules.Scenario;
import slotwise.env.Environment;
import slotwise.env.cluster.PlacementConstraints;
import slotwise.env.workload.JobLabels;

class DiegoTest {
  private static final DiegoOptions TEN_CONTAINERS =
      new DiegoOptions(10, 0.25, 0, 0, Integer.MAX_VALUE, false);

  private static JobLabels instance(int app, int index) {
    return new JobLabels(0, app, index, List.of(), List.of());
  }

  private static PlacementConstraints zone(String name) {
    return new PlacementConstraints(name, false, Set.of(), Set.of(), Set.of());
  }

  /** Cell P has (80, 90, 8) free and cell Q (50, 50, 5), of (100, 100, 10). */
  @ParameterizedTest
  @CsvSource({
    "0, false, 0.2667, 0",
    "1, false, 0.5167, 0",
    "2, false, 0.7667, 1",
    "0, true, 1000.2667, 1"
  })
  void workedScores(int startingOnP, boolean appRunsOnP, double scoreOfP, int winner) {
    Scenario scenario = new Scenario().machine(100, 100, 1).machine(100, 100, 1);
    IntStream.range(0, 5).forEach(unused -> scenario.job(0, 50, 10, 10));
    scenario
        .job(startingOnP > 1 ? 1 : 0, 50, 10, 5)
        .job(startingOnP > 0 ? 1 : 0, 50, 10, 5, instance(appRunsOnP ? 7 : 8, 0));
    scenario.job(1, 5, 10, 10, instance(7, 1));
    var cells = new DiegoCells(scenario.cluster(), TEN_CONTAINERS);

    List<Double> scores = new ArrayList<>();
    Scenario.Outcome outcome =
        scenario.run(
            (state, random) -> {
              if (state.filledSlots() == 0) {
                return Environment.MOVE_ON;
              }
              int slot =
                  IntStream.range(0, state.filledSlots())
                      .mapToObj(state::filledSlot)
                      .min(Comparator.comparingInt(state::rank))
                      .orElseThrow();
              if (state.rank(slot) < 7) {
                return state.action(slot, state.rank(slot) < 5 ? 1 : 0);
              }
              scores.addAll(List.of(cells.score(state, slot, 0), cells.score(state, slot, 1)));
              return state.action(slot, cells.best(state, slot));
            });
    assertThat(scores.get(0)).isCloseTo(scoreOfP, within(1e-4));
    assertThat(scores.get(1)).isCloseTo(0.6, within(1e-4));
    assertThat(outcome.schedule().machine(7)).isEqualTo(winner);
  }

  @Test
  void instancesSpreadOverZonesBeforeCellsAndOverflowOnlyWhenAZoneIsFull() {
    Scenario scenario =
        new Scenario().machine(100, zone("a")).machine(100, zone("a")).machine(20, zone("b"));
    IntStream.range(0, 6).forEach(index -> scenario.job(0, 9, 10, 10, instance(0, index)));
    assertThat(scenario.run("diego").machines()).containsExactly(0, 2, 1, 2, 0, 1);
  }

  @Test
  void tasksGoToTheCellWithFewestTasks() {
    Scenario scenario =
        new Scenario().machine(1000, 1000, 1).machine(10, 10, 1).job(0, 9, 5, 5).job(1, 9, 5, 5);
    assertThat(scenario.run("diego").machines()).containsExactly(0, 0);
    assertThat(scenario.diego(new DiegoOptions(250, 0.25, 0, 0, 99, true)).run("diego").machines())
        .containsExactly(0, 1);
  }

  @Test
  void theIndexWeightPacksAndProxyMemoryCounts() {
    Scenario scenario = new Scenario().machine(100, 100, 1).machine(200, 200, 1).job(0, 9, 5, 5);
    assertThat(scenario.run("diego").machines()).containsExactly(1);
    assertThat(
            scenario.diego(new DiegoOptions(250, 0.25, 0.02, 0, 99, false)).run("diego").machines())
        .containsExactly(0);
    assertThat(
            scenario
                .diego(new DiegoOptions(250, 0.25, 0.02, 30, 99, false))
                .run("diego")
                .machines())
        .containsExactly(1);
  }

  @Test
  void firstInstancesGoBeforeTasksAndFurtherInstancesAfter() {
    Scenario.Outcome outcome =
        new Scenario()
            .machine(10, 10, 1)
            .job(0, 1, 9, 9, instance(0, 2))
            .job(0, 1, 9, 1, instance(0, 1))
            .job(0, 1, 9, 9, instance(1, JobLabels.TASK))
            .job(0, 1, 9, 1, instance(0, 0))
            .job(0, 1, 9, 2, instance(2, 0))
            .run("diego");
    assertThat(LongStream.range(0, 5).mapToObj(tick -> outcome.startedAt(tick).get(0)))
        .containsExactly(4, 3, 2, 1, 0);
  }

  @Test
  void tasksGoFirstWhenNoFurtherInstanceWaits() {
    Scenario scenario =
        new Scenario()
            .machine(10, 10, 1)
            .job(0, 1, 9, 9)
            .job(0, 1, 9, 1, instance(1, JobLabels.TASK));
    assertThat(scenario.run("diego").startedAt(0)).containsExactly(1);
  }

  @ParameterizedTest
  @CsvSource({"2, 99", "250, 2"})
  void containersAndTheCapOnStartsHoldJobsBack(int containers, int maxStarts) {
    Scenario scenario =
        new Scenario()
            .machine(10, 10, 1)
            .diego(new DiegoOptions(containers, 0.25, 0, 0, maxStarts, false));
    IntStream.range(0, 3).forEach(unused -> scenario.job(0, 1, 1, 1));
    assertThat(scenario.run("diego").startedAt(1)).containsExactly(2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"diego", "sjf", "coop", "second-price", "vcg-match", "vcg", "random"})
  void filtersBindEveryRule(String rule) {
    Scenario scenario =
        new Scenario()
            .machine(99, new PlacementConstraints("", true, Set.of(), Set.of(), Set.of()))
            .machine(
                10, new PlacementConstraints("", false, Set.of("gpu"), Set.of("ssd"), Set.of()))
            .machine(
                10, new PlacementConstraints("", false, Set.of(), Set.of("ssd"), Set.of("nfs")))
            .job(0, 1, 1, 1)
            .job(0, 1, 1, 1, new JobLabels(0, 0, 0, List.of("gpu", "ssd"), List.of()))
            .job(0, 1, 1, 1, new JobLabels(0, 0, 0, List.of("ssd"), List.of()))
            .job(0, 1, 1, 1, new JobLabels(0, 0, 0, List.of(), List.of("nfs")));
    assertThat(scenario.run(rule).machines()).containsExactly(2, 1, 2, 2);
    assertThat(
            scenario
                .cluster()
                .whyUnrunnable(
                    1, new int[] {1, 1}, new JobLabels(0, 0, 0, List.of("gpu"), List.of("nfs")))
                .orElseThrow())
        .contains("no machine admits");
  }
}
