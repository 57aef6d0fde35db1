package slotwise.experiment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import slotwise.agent.rules.Tetris;
import slotwise.env.InputException;
import slotwise.env.cluster.JobSimulator;
import slotwise.env.cluster.Objective;
import slotwise.env.cluster.Schedule;
import slotwise.env.objective.Objectives;
import slotwise.env.objective.WaitLimit;
import slotwise.env.workload.JobColumn;
import slotwise.env.workload.JobFile;
import slotwise.env.workload.JobValues;
import slotwise.env.workload.Jobset;
import slotwise.eval.Comparison;
import slotwise.eval.Episodes;
import slotwise.eval.PolicyResult;
import slotwise.eval.stats.Statistics;
import slotwise.experiment.config.Config;
import slotwise.train.DeviceChoice;

/** Weights, deadlines, percentiles and the limit on waits, from a config to its scores. */
class ObjectivesTest {
  private static final String COLUMNS =
      "workload.weights=[1,20] workload.weightShares=[3,1] workload.deadlineFactors=[2,6] ";

  private static final String SHORT =
      "train.iterations=4 train.validateEvery=2 network.hidden=4 train.batchJobs=60 workload.steps=25 eval.jobsets=3 train.validationJobs=60 eval.baselines=sjf ";

  /** Each job needs the whole cluster. The first is running when the others arrive. */
  private static final String ONE_AT_A_TIME =
      """
      jobset,arrival,duration,cpu,memory,weight,deadline,priority
      a,0,4,10,10,1,4,1
      a,1,1,10,10,1,30,2
      a,1,4,10,10,20,10,3
      a,2,2,10,10,1,6,4
      """;

  @TempDir Path folder;

  private static Config config(String name, String settings) {
    return Configs.load(name).with(settings.strip().split(" +", -1));
  }

  private Training training() {
    return new Training().device(DeviceChoice.Request.CPU).threads(1);
  }

  /**
   * The jobs finish at 4, 5, 11, 7 under sjf; 4, 9, 8, 11 under wsjf; and 4, 11, 10, 6 under edf.
   */
  @ParameterizedTest
  @CsvSource({
    "objective=weightedSlowdown, sjf, 14.375",
    "objective=weightedSlowdown, wsjf, 12.125",
    "objective=weightedCompletionTime, wsjf, 40.25",
    "objective=deadlineMisses, sjf, 0.5",
    "objective=deadlineMisses, edf, 0",
    "objective=p75Slowdown, wsjf, 4.5",
    "objective=p99Slowdown, wsjf, 8",
    "objective=slowdown waitLimit=5 waitPenalty=10, sjf, 5.5",
    "objective=p50Slowdown waitLimit=5 waitPenalty=10, sjf, 5.5",
    "objective=deadlineMisses waitLimit=6, sjf, 0.5"
  })
  void scoresAreThoseWorkedByHand(String settings, String rule, double score) throws IOException {
    var result =
        Evaluation.of(config("deeprm", settings + " eval.baselines=" + rule))
            .workload(Files.writeString(folder.resolve("jobs.csv"), ONE_AT_A_TIME))
            .run();

    assertThat(result.comparison().of(rule).score()).isCloseTo(score, within(1e-9));
    assertThat(result.findings().notes()).anyMatch(note -> note.contains("priority"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"weightedBoundedSlowdown", "deadlineMisses", "p90Slowdown"})
  void rewardsAndPartsAddUpToTheScore(String name) {
    var experiment =
        Kinds.CLUSTER.experiment(config("machines", SHORT + COLUMNS + "workload.load=2"));
    Objective base = Objectives.named(name).orElseThrow();
    for (Objective objective : List.of(base, new WaitLimit(base, 3, 7))) {
      Jobset jobs = (Jobset) experiment.workloads().test().get(0);
      JobSimulator simulator = experiment.cluster().newSimulator(objective);
      double rewards = Episodes.play(simulator, jobs, new Tetris(0), new SplittableRandom(0));
      List<Schedule> schedules = List.of(simulator.schedule());

      assertThat(List.of(-rewards / jobs.size(), Statistics.mean(objective.costs(schedules))))
          .allSatisfy(
              mean ->
                  assertThat(mean)
                      .isPositive()
                      .isCloseTo(objective.score(schedules), within(1e-9)));
    }
  }

  @Test
  void missesWithAPenaltyAreNoPercentage() throws IOException {
    var result =
        Evaluation.of(
                config("deeprm", "objective=deadlineMisses waitLimit=5 eval.baselines=sjf,fcfs"))
            .workload(Files.writeString(folder.resolve("jobs.csv"), ONE_AT_A_TIME))
            .run();

    assertThat(result.findings().conclusions().get(0)).contains("30.500").doesNotContain("3,050");
  }

  @Test
  void weightsAndDeadlinesLeaveTheGeneratedJobsAsTheyWere() {
    String many = "workload.steps=3000 eval.jobsets=1 ";
    Jobset plain = Kinds.CLUSTER.experiment(config("deeprm", many)).workloads().test().get(0);
    Jobset jobs =
        Kinds.CLUSTER.experiment(config("deeprm", many + COLUMNS)).workloads().test().get(0);
    List<JobValues> values =
        IntStream.range(0, jobs.size()).mapToObj(job -> jobs.labels(job).values()).toList();

    assertThat(JobFile.digest(List.of(jobs), 2)).isEqualTo(JobFile.digest(List.of(plain), 2));
    assertThat(values.stream().filter(job -> job.weight() == 20).count() / (double) jobs.size())
        .isCloseTo(0.25, within(0.03));
    assertThat(
            IntStream.range(0, jobs.size())
                .mapToObj(job -> values.get(job).timeAllowed() / jobs.duration(job)))
        .allMatch(factor -> factor >= 2 && factor <= 6)
        .contains(2.0, 6.0);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "deeprm | objective=weightedSlowdown | WeightStake",
        "deeprm | objective=deadlineMisses network.type=image waitLimit=9 | DeadlineStake WaitStake",
        "machines | objective=deadlineMisses | DeadlineStake",
        "machines | objective=p90Slowdown network.type=scorer train.algorithm=reinforce | DeadlineStake",
        "deeprm | objective=slowdown | ''"
      })
  void aResumedRunSeesWhatIsAtStakeAndEndsAsAnUnbrokenOne(
      String name, String settings, String inputs) throws IOException {
    Config config = config(name, SHORT + COLUMNS + settings);
    TrainingResult unbroken = training().start(config, folder.resolve("unbroken"));
    training().timeLimitSeconds(1e-9).start(config, folder.resolve("paused"));
    TrainingResult resumed = training().resume(folder.resolve("paused"));

    assertThat(resumed.last().score()).isEqualTo(unbroken.last().score());
    assertThat(resumed.bestPolicy().weightsSha256())
        .isEqualTo(unbroken.bestPolicy().weightsSha256());
    assertThat(
            resumed.bestPolicy().extraInputs().stream()
                .map(one -> one.getClass().getSimpleName())
                .collect(Collectors.joining(" ")))
        .isEqualTo(inputs);
  }

  @Test
  void rulesAreTunedForACostThatReadsAColumnOfTheTestedFile() throws IOException {
    JobColumn priority = JobColumn.named("priority");
    Config config =
        config("deeprm", "eval.baselines=tetris").withObjective("mine", job -> job.value(priority));
    Path file = Files.writeString(folder.resolve("jobs.csv"), ONE_AT_A_TIME);

    assertThat(Evaluation.of(config).workload(file).run().comparison().of("tetris").score())
        .isEqualTo(2.5);
  }

  @Test
  void theTunedRuleBeatsTheCustomaryOneAndThoseThatKnowNoDeadlines() {
    Comparison<?> comparison =
        Evaluation.of(
                config("deeprm", COLUMNS + "eval.jobsets=60 eval.baselines=sjf")
                    .with("objective=deadlineMisses"))
            .run()
            .comparison();

    assertThat(comparison.ranked())
        .map(PolicyResult::policy)
        .containsExactlyInAnyOrder("sjf", "edf", "urgent-fit")
        .startsWith("urgent-fit");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "deeprm | objective=weightedSlowdown | the jobs have no weight. Set workload.weights",
        "hpc-log | objective=deadlineMisses | the jobs have no deadline",
        "deeprm | objective=p100Slowdown | a percentile such as p95Slowdown",
        "deeprm | waitPenalty=5 | waitLimit is none",
        "deeprm | workload.weights=[1,2] workload.weightShares=1 | one share for each of the 2"
      })
  void whatCannotWorkIsRefused(String name, String settings, String message) {
    assertThatThrownBy(() -> Evaluation.of(config(name, settings)).run())
        .isInstanceOf(InputException.class)
        .hasMessageContaining(message);
  }

  @Test
  void aLogsRulesReadItsColumnsAndARunIsNotResumedOnceTheyChange() throws IOException {
    var rows = new StringBuilder("submit,runtime,estimate,cpus,Priority,due\n");
    for (int job = 0; job < 200; job++) {
      int submit = 5_000 + job / 2 * 1_000;
      rows.append(
          "%d,100,100,4,%d,%d\n".formatted(submit, 1 + job % 2 * 9, submit + 200 - job % 2 * 100));
    }
    Path file = Files.writeString(folder.resolve("log.csv"), rows);
    Config log =
        config("hpc-log", "cluster.capacity=4 columns.weight=priority columns.deadline=due")
            .withWorkload(file);
    Config weighted = log.with("objective=weightedSlowdown");

    // Of each pair, the second is heavier and due sooner.
    var ofWeighted = Evaluation.of(weighted).run();
    assertThat(ofWeighted.findings().notes())
        .contains("The objective weightedSlowdown does not read the jobs' column deadline.");
    Comparison<?> byWeight = ofWeighted.comparison();
    Comparison<?> byDeadline =
        Evaluation.of(log.with("objective=deadlineMisses")).run().comparison();
    assertThat(
            Stream.of(
                byWeight.of("easy"),
                byWeight.of("wsjf-easy"),
                byWeight.of("wsaf-guard"),
                byDeadline.of("easy"),
                byDeadline.of("edf-easy")))
        .map(PolicyResult::score)
        .containsExactly(10.5, 6.0, 6.0, 0.5, 0.0);

    Path run = folder.resolve("run");
    training()
        .timeLimitSeconds(1e-9)
        .start(weighted.with("train.batchJobs=100", "eval.baselines=easy"), run);
    Files.writeString(file, rows.toString().replace(",10,", ",11,"));
    assertThatThrownBy(() -> training().resume(run)).isInstanceOf(InputException.class);
  }
}
