package slotwise.eval;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import slotwise.agent.rules.diego.DiegoOptions;
import slotwise.env.cluster.ClusterSpec;
import slotwise.env.cluster.Objective;
import slotwise.env.cluster.Paper;
import slotwise.env.cluster.Schedule;
import slotwise.env.generate.GeneratedWorkloads;
import slotwise.env.generate.TrainingLoads;
import slotwise.env.workload.Jobset;
import slotwise.eval.cluster.ClusterMetrics;
import slotwise.eval.cluster.ClusterTestbed;
import slotwise.eval.jobs.JobMetrics;
import slotwise.eval.jobs.ScheduleCheck;
import slotwise.eval.stats.Interval;

class EvaluatorTest {
  private static final ClusterSpec CLUSTER = ClusterSpec.paper();
  private static final ClusterTestbed TESTBED = new ClusterTestbed(CLUSTER, Objective.SLOWDOWN);

  private static Jobset threeJobs() {
    var jobs = new Jobset.Builder("hand", 2);
    jobs.add(1, 12, 10, 2);
    jobs.add(2, 4, 6, 2);
    jobs.add(3, 1, 5, 10);
    return jobs.build();
  }

  private static Schedule startingAt(long... starts) {
    Jobset jobs = threeJobs();
    long[] finishes =
        IntStream.range(0, 3).mapToLong(job -> starts[job] + jobs.duration(job)).toArray();
    return new Schedule(jobs, new int[3], starts, finishes);
  }

  @Test
  void metricsOfAHandWorkedSchedule() {
    JobMetrics metrics = JobMetrics.of(List.of(startingAt(1, 14, 13)), CLUSTER);
    // Completion times are 12, 16 and 11. The jobs use 149 cpu ticks and 42 memory ticks in 17
    // ticks.
    assertThat(metrics.meanSlowdown()).isCloseTo((1 + 4 + 11) / 3.0, within(1e-12));
    assertThat(metrics.p99Slowdown()).isEqualTo(11);
    assertThat(metrics.meanBoundedSlowdown()).isCloseTo((1 + 1.6 + 1.1) / 3, within(1e-12));
    assertThat(metrics.meanCompletionTime()).isEqualTo(13);
    assertThat(metrics.maxWait()).isEqualTo(12);
    assertThat(metrics.utilisation()).isCloseTo((149 + 42) / 340.0, within(1e-12));
  }

  @ParameterizedTest
  @CsvSource({"sjf, 1, 14, 13", "fcfs, 1, 13, 17"})
  void rulesGiveHandWorkedStarts(String rule, long first, long second, long third) {
    try (var workers = new Workers(1)) {
      var evaluator = new Evaluator<>(TESTBED, workers);
      Schedule schedule =
          evaluator
              .schedule(
                  TESTBED.tunedRule(rule, List.of(), DiegoOptions.DEFAULT, workers).policies(),
                  List.of(threeJobs()))
              .get(0);
      assertThat(IntStream.range(0, 3).mapToLong(schedule::start))
          .containsExactly(first, second, third);
    }
  }

  @Test
  void theCheckFindsImpossibleSchedules() {
    assertThat(ScheduleCheck.firstFault(startingAt(1, 14, 13), CLUSTER)).isEmpty();
    assertThat(ScheduleCheck.firstFault(startingAt(0, 14, 13), CLUSTER))
        .contains("job 0 starts before it arrives");
    assertThat(ScheduleCheck.firstFault(startingAt(1, 14, 12), CLUSTER))
        .contains("job 2 exceeds the capacity of cpu");
  }

  @Test
  void equalGroupsGiveStudentsInterval() {
    Interval interval =
        Interval.ofPooledMean(new double[] {2, 4, 6, 8, 10}, new int[] {2, 2, 2, 2, 2})
            .orElseThrow();
    assertThat(interval.estimate()).isEqualTo(3);
    assertThat(interval.high()).isCloseTo(3 + 2.776445 * Math.sqrt(2.5 / 5), within(1e-5));
    assertThat(Interval.ofPooledMean(new double[] {2}, new int[] {2})).isEmpty();
  }

  @Test
  void pairedIntervalsCoverTheTrueDifferenceAboutNineteenTimesInTwenty() {
    try (var workers = new Workers(2)) {
      var evaluator = new Evaluator<>(TESTBED, workers);
      var rules =
          List.of(
              TESTBED.tunedRule("packer", List.of(), DiegoOptions.DEFAULT, workers),
              TESTBED.tunedRule("sjf", List.of(), DiegoOptions.DEFAULT, workers));
      List<Jobset> all = workloads(8000).test();
      Function<List<Jobset>, Interval> difference =
          jobsets ->
              evaluator
                  .compare(rules, jobsets, (name, schedules) -> {})
                  .of(rules.get(0).name())
                  .versusBest()
                  .orElseThrow();
      double truth = difference.apply(all).estimate();
      long covered =
          IntStream.range(0, 200)
              .mapToObj(i -> difference.apply(all.subList(40 * i, 40 * i + 40)))
              .filter(interval -> interval.low() <= truth && truth <= interval.high())
              .count();
      assertThat(covered).isBetween(180L, 198L);
    }
  }

  @Test
  void tuningFindsTheKnownGainsOverSjf() {
    try (var workers = new Workers(2)) {
      var evaluator = new Evaluator<>(TESTBED, workers);
      List<Jobset> training = workloads(1).tuning(Tuner.JOBS);
      var rules =
          Stream.of("sjf", "tetris", "hold")
              .map(rule -> TESTBED.tunedRule(rule, training, DiegoOptions.DEFAULT, workers))
              .toList();
      Comparison<ClusterMetrics> comparison =
          evaluator.compare(rules, workloads(1000).test(), (name, schedules) -> {});
      double[] means =
          comparison.results().stream()
              .mapToDouble(result -> result.metrics().overall().meanSlowdown())
              .toArray();
      assertThat(means[1] / means[0]).isLessThan(0.97);
      assertThat(means[2] / means[0]).isLessThan(0.53);
      assertThat(comparison.bestBaseline().orElseThrow().policy()).isEqualTo("hold");
    }
  }

  private static GeneratedWorkloads workloads(int testJobsets) {
    return new GeneratedWorkloads(
        Paper.JOBS, 2, 0.7, 50, 50, 1, testJobsets, 0, TrainingLoads.AS_TESTED);
  }
}
