package slotwise.agent.rules.hpc;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import slotwise.env.cluster.Objective;
import slotwise.env.hpc.HpcCluster;
import slotwise.env.hpc.LogScale;
import slotwise.env.hpc.LogSimulator;
import slotwise.env.hpc.LogState;
import slotwise.env.node.NodeLayout;
import slotwise.env.node.Placement;
import slotwise.env.site.SlurmConf;
import slotwise.env.site.SlurmSetup;
import slotwise.env.workload.JobLabels;
import slotwise.env.workload.JobPart;
import slotwise.env.workload.JobRequest;
import slotwise.env.workload.Jobset;

/** Cases that can be worked by hand from Slurm's documentation. */
class SlurmRuleTest {
  private static final int MINUTE = 60;

  /** Each row is arrival, run time, limit, nodes and CPUs on each, on two nodes of four CPUs. */
  private static long[] starts(
      String settings, Function<LogState, SiteFactors> factors, int[]... rows) {
    var nodes =
        new NodeLayout(
            Collections.nCopies(2, new NodeLayout.Node(List.of(4), 1, List.of())),
            0,
            Placement.CONSECUTIVE,
            true);
    var jobs = new Jobset.Builder("0", 1);
    for (int[] row : rows) {
      jobs.add(row[0], row[1], row[3] * row[4]);
      jobs.label(
          jobs.size() - 1,
          JobLabels.NONE.with(
              JobRequest.of(new JobPart(JobPart.ANY_PARTITION, row[3], true, row[4]))));
    }
    SlurmConf conf =
        SlurmConf.DEFAULTS.with(
            List.of(("batch_sched_delay=0," + settings).split(",", -1)), "a test");
    var rule = new SlurmRule(SlurmSetup.DEFAULTS.withConf(conf), new LogScale(1, 0), factors);
    var simulator =
        new LogSimulator(new HpcCluster(List.of("cpu"), nodes), Objective.BOUNDED_SLOWDOWN);
    simulator.reset(jobs.build().withEstimates(Stream.of(rows).mapToInt(row -> row[2]).toArray()));
    while (!simulator.done()) {
      simulator.step(rule.choose(simulator.state(), new SplittableRandom(0)));
    }
    return IntStream.range(0, rows.length).mapToLong(simulator.schedule()::start).toArray();
  }

  /**
   * A job waits for one CPU on each node while the first is full. A job of one CPU comes behind it.
   */
  @ParameterizedTest
  @CsvSource({
    "bf_interval=30, 1, 30",
    "bf_interval=7, 1, 7",
    "SchedulerType=sched/builtin, 1, 600",
    "bf_max_job_test=1, 1, 600",
    "bf_max_job_user=1, 1, 600",
    // The whole of the second node is set aside, though three of its CPUs would stay free.
    "bf_interval=30, 20, 600",
    "bf_min_age_reserve=10, 20, 2",
    "bf_min_prio_reserve=5, 20, 2",
    "bf_window=5, 20, 30"
  })
  void backfillPassesAJobOnlyAtItsIntervalAndBesideWholeNodes(
      String settings, int limitMinutes, long start) {
    long[] starts =
        starts(
            settings,
            state -> SiteFactors.NONE,
            new int[] {0, 600, 600, 1, 4},
            new int[] {1, 60, 60, 2, 1},
            new int[] {2, 30, limitMinutes * MINUTE, 1, 1});

    assertThat(starts).containsExactly(0, 600, start);
  }

  private static final int[][] LARGE_THEN_SMALL = {
    {0, 600, 600, 2, 4}, {1, 100, 600, 2, 4}, {500, 100, 600, 2, 1}
  };

  @ParameterizedTest
  @CsvSource({
    "'PriorityWeightJobSize=100,PriorityFavorSmall=YES', 2",
    "PriorityWeightJobSize=100, 1",
    "'PriorityWeightJobSize=100,PriorityFavorSmall=YES,PriorityWeightAge=100,PriorityMaxAge=10', 1",
    "'PriorityWeightJobSize=100,PriorityFavorSmall=YES,PriorityType=priority/basic', 1"
  })
  void priorityWeighsSizeAgainstAge(String settings, int first) {
    assertThat(starts(settings, state -> SiteFactors.NONE, LARGE_THEN_SMALL)[first]).isEqualTo(600);
  }

  @ParameterizedTest
  @CsvSource({"60, 2", "400, 1"})
  void aProgramThatPollsOrdersOnlyTheJobsThatItHasSeen(long pollSeconds, int first) {
    Function<LogState, SiteFactors> newestFirst =
        state ->
            new SiteFactors() {
              @Override
              public long pollSeconds() {
                return pollSeconds;
              }

              @Override
              public void poll(Setter factors) {
                for (int slot = state.oldest();
                    slot != LogState.NONE;
                    slot = state.nextOldest(slot)) {
                  factors.set(slot, 10 + state.rank(slot));
                }
              }
            };

    assertThat(starts("bf_interval=30", newestFirst, LARGE_THEN_SMALL)[first]).isEqualTo(600);
  }
}
