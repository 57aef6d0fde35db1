package slotwise.agent.hpc;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import slotwise.agent.Policy;
import slotwise.agent.rules.hpc.LogRules;
import slotwise.env.cluster.ClusterState;
import slotwise.env.cluster.Objective;
import slotwise.env.hpc.HpcCluster;
import slotwise.env.hpc.LogScale;
import slotwise.env.hpc.LogSimulator;
import slotwise.env.hpc.LogState;
import slotwise.env.workload.JobLabels;
import slotwise.env.workload.Jobset;

class ShadowEasyTest {
  private static final HpcCluster CLUSTER = new HpcCluster(List.of("cpu"), List.of(16));

  @ParameterizedTest
  @ValueSource(strings = {"easy", "sjf-firstfit", "saf-guard"})
  void itNeverOverstatesEasysLongestWaitAndEndsOnIt(String realRule) {
    for (int seed = 0; seed < 20; seed++) {
      Jobset jobs = randomJobs(new SplittableRandom(seed));
      var simulator = new LogSimulator(CLUSTER, Objective.BOUNDED_SLOWDOWN);
      play(simulator, jobs, "easy", () -> {});
      long underEasy =
          IntStream.range(0, jobs.size())
              .mapToLong(simulator.schedule()::waitTicks)
              .max()
              .orElseThrow();
      var shadow = new ShadowEasy(simulator.state());
      var seen = new LongSummaryStatistics();

      play(simulator, jobs, realRule, () -> seen.accept(shadow.longestWait()));
      simulator.state().advanceTo(2 * simulator.now());

      assertThat(seen.getMax()).isBetween(underEasy / 4, underEasy);
      assertThat(shadow.longestWait()).isEqualTo(underEasy);
    }
  }

  @Test
  void aJobThatEasyWouldHaveStartedRunsThereUntilItIsCancelled() {
    var state = new LogState(CLUSTER);
    var shadow = new ShadowEasy(state);
    int cancelled = state.submit(9_000, new int[] {16}, JobLabels.NONE);
    int gaveUp = state.submit(9_000, new int[] {16}, JobLabels.NONE);
    state.start(state.submit(100, new int[] {16}, JobLabels.NONE));
    state.advanceTo(100);
    state.finish(2);
    state.cancel(gaveUp);
    state.advanceTo(500);
    assertThat(shadow.longestWait()).isZero();

    state.cancel(cancelled);
    state.advanceTo(501);

    assertThat(shadow.longestWait()).isEqualTo(500);
  }

  private static void play(LogSimulator simulator, Jobset jobs, String rule, Runnable atEachStep) {
    Policy<ClusterState> policy =
        LogRules.named(rule, CLUSTER, new LogScale(1, 0), GuardSetting.AUTO).policies().get();
    var random = new SplittableRandom(0);
    simulator.reset(jobs);
    while (!simulator.done()) {
      atEachStep.run();
      simulator.step(policy.choose(simulator.state(), random));
    }
  }

  private static Jobset randomJobs(RandomGenerator random) {
    var jobs = new Jobset.Builder("0", 1);
    long arrival = 0;
    for (int job = 0; job < 300; job++) {
      arrival += 600L * random.nextInt(5);
      jobs.add(arrival, 600 * random.nextInt(1, 8), 1 << random.nextInt(5));
    }
    return jobs.build()
        .withEstimates(random.ints(300, 1, 12).map(tenths -> 600 * tenths).toArray());
  }
}
