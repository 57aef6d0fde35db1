package slotwise.agent.rules.market;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import slotwise.agent.rules.Scenario;
import slotwise.env.InputException;
import slotwise.env.workload.JobLabels;

class MechanismsTest {
  private static Scenario workedPool() {
    return new Scenario()
        .machine(10, 10, 1)
        .job(0, 2, 6, 2)
        .job(0, 3, 5, 5)
        .job(0, 4, 5, 4)
        .job(0, 15, 2, 6)
        .job(0, 20, 3, 1);
  }

  private static Scenario randomJobs(Scenario scenario, int seed) {
    var random = new SplittableRandom(seed);
    for (int job = 0; job < 120; job++) {
      scenario.job(job / 2, random.nextInt(1, 16), random.nextInt(1, 11), random.nextInt(1, 11));
    }
    return scenario;
  }

  @ParameterizedTest
  @CsvSource({"sjf, 0, 3", "vcg, 1, 2", "nash, 3, 4", "auction, 0, 4", "nash-weighted, 0, 3"})
  void workedFirstStarts(String rule, int first, int second) {
    assertThat(workedPool().run(rule).startedAt(0)).containsExactly(first, second);
  }

  @Test
  void jobsPayWhatTheyCostTheOthers() {
    Scenario pool = new Scenario().machine(10, 10, 1).job(0, 2, 10, 1).job(0, 4, 8, 1);
    assertThat(pool.run("vcg").ledger().total()).isCloseTo(1 / 4.0, within(1e-9));
    assertThat(pool.run("vcg-match").ledger().total()).isCloseTo(1 / 4.0, within(1e-9));
    assertThat(pool.run("auction").ledger().total()).isCloseTo(1 / (4 * 0.8), within(1e-6));
  }

  @Test
  void drfGivesTheWorkedThreeTasksAndTwo() {
    Scenario pool = new Scenario().machine(9, 18, 1);
    IntStream.range(0, 5).forEach(unused -> pool.job(0, 5, 1, 4, JobLabels.ofTenant(0)));
    IntStream.range(0, 5).forEach(unused -> pool.job(0, 5, 3, 1, JobLabels.ofTenant(1)));
    assertThat(pool.run("drf").startedAt(0)).containsExactly(0, 1, 2, 5, 6);
  }

  @ParameterizedTest
  @ValueSource(strings = {"vcg-match", "sjf-best-fit", "sjf-fastest"})
  void onOneMachineTheseAreSjf(String rule) {
    for (int seed = 0; seed < 10; seed++) {
      Scenario pool = randomJobs(new Scenario().machine(10, 10, 1), seed);
      assertThat(starts(pool.run(rule))).isEqualTo(starts(pool.run("sjf")));
    }
  }

  @Test
  void vcgRunsWithAHundredSlotsAndRefusesPastItsLimit() {
    Scenario pool = new Scenario().machine(100, 100, 1).slots(100);
    IntStream.range(0, 100).forEach(job -> pool.job(0, job == 99 ? 1 : 10, job == 99 ? 91 : 10, 1));
    // Ten small jobs tie with the large one, and ties go to the lowest slots.
    assertThat(pool.run("vcg").startedAt(0)).isEqualTo(IntStream.range(0, 10).boxed().toList());
    assertThatThrownBy(() -> pool.machine(1000, 1000, 1).run("vcg"))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("cluster.slots");
  }

  @Test
  void sjfPlacesByFitOrBySpeed() {
    Scenario cluster =
        new Scenario()
            .machine(20, 20, 1)
            .machine(6, 6, 1)
            .machine(20, 20, 2)
            .machine(10, 10, 2)
            .job(0, 4, 5, 5);
    assertThat(cluster.run("sjf-best-fit").machines()).containsExactly(1);
    assertThat(cluster.run("sjf-fastest").machines()).containsExactly(3);
  }

  @Test
  void theMatchingLeavesTheFastMachineToTheJobThatGainsMost() {
    Scenario.Outcome outcome =
        new Scenario()
            .machine(10, 10, 2)
            .machine(10, 10, 1)
            .job(0, 1, 10, 10)
            .job(0, 2, 10, 10)
            .run("vcg-match");
    assertThat(outcome.machines()).containsExactly(1, 0);
  }

  @Test
  void theEarliestFinishWinsAndIsPaidTheSecond() {
    Scenario cluster = new Scenario().machine(10, 10, 3).machine(10, 10, 1);
    IntStream.range(0, 4).forEach(unused -> cluster.job(0, 6, 10, 10));
    Scenario.Outcome outcome = cluster.run("second-price");
    // The fast machine bids 2, 4, 6 and 8, and the slow one 6 each time.
    assertThat(outcome.machines()).containsExactly(0, 0, 0, 1);
    assertThat(outcome.ledger().amount(0)).isEqualTo(18);
    assertThat(outcome.ledger().amount(1)).isEqualTo(8);
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.5, 1, 1.3, 2, 3, 8})
  void noClaimedSpeedRaisesAProfitUnderSecondPrice(double trueSpeed) {
    ToDoubleFunction<Double> profit =
        claim -> {
          Scenario.Outcome outcome =
              new Scenario()
                  .machine(10, 10, trueSpeed)
                  .machine(10, 10, 2)
                  .lie(0, 10, claim)
                  .job(0, 12, 5, 5)
                  .run("second-price");
          return outcome.ledger().amount(0)
              - (outcome.schedule().machine(0) == 0 ? outcome.schedule().completionTime(0) : 0);
        };
    assertThat(Stream.of(0.3, 1.0, 2.0, 4.0, 12.0).mapToDouble(profit).max().orElseThrow())
        .isEqualTo(profit.applyAsDouble(trueSpeed));
  }

  @ParameterizedTest
  @CsvSource({"coop, 350", "optim, 316", "prop, 286"})
  void routersFollowTheWorkedSplit(String rule, int onTheFirst) {
    // Rates of 5 and 2 jobs a tick, under a load of 4.
    Scenario cluster = new Scenario().machine(5, 5, 1).machine(2, 2, 1);
    IntStream.range(0, 400).forEach(job -> cluster.job(job / 4, 1, 1, 1));
    assertThat(Collections.frequency(cluster.run(rule).machines(), 0))
        .isCloseTo(onTheFirst, within(1));
  }

  @Test
  void aLiarAttractsJobsButRunsThemAtItsTrueSpeedAndSize() {
    Scenario.Outcome outcome =
        new Scenario()
            .machine(10, 10, 2)
            .machine(10, 10, 1)
            .lie(1, 100, 4)
            .job(0, 8, 10, 10)
            .job(0, 8, 10, 10)
            .run("sjf-fastest");
    assertThat(outcome.machines()).containsExactly(1, 0);
    assertThat(outcome.schedule().finish(0)).isEqualTo(8);
  }

  private static List<Long> starts(Scenario.Outcome outcome) {
    return IntStream.range(0, outcome.schedule().jobs().size())
        .mapToObj(outcome.schedule()::start)
        .toList();
  }
}
