package slotwise.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import slotwise.agent.Policy;
import slotwise.agent.file.PolicyFile;
import slotwise.agent.file.SavedPolicy;
import slotwise.env.Environment;
import slotwise.env.InputException;
import slotwise.env.Simulator;
import slotwise.eval.Episodes;
import slotwise.eval.PolicyResult;
import slotwise.eval.Testbed;
import slotwise.eval.Workers;
import slotwise.experiment.Configs;
import slotwise.experiment.Evaluation;
import slotwise.experiment.EvaluationResult;
import slotwise.experiment.Kinds;
import slotwise.experiment.Training;
import slotwise.experiment.TrainingResult;
import slotwise.experiment.TrainingResult.Ending;
import slotwise.experiment.config.BundledConfig;
import slotwise.experiment.config.Config;
import slotwise.experiment.kind.EnvironmentKind;
import slotwise.experiment.kind.Experiment;
import slotwise.experiment.result.Summary;
import slotwise.report.evaluation.EvaluationReport;

/** What every registered kind of environment must do. A new kind is tested with no edit here. */
class EnvironmentContractTest {
  /** Each kind takes those of these that it has, to be quick. */
  private static final List<String> SMALL =
      List.of(
          "train.iterations=4",
          "train.validateEvery=2",
          "train.batchJobs=300",
          "train.validationJobs=300",
          "train.validationRequests=400",
          "workload.requests=400",
          "eval.jobsets=8",
          "eval.episodes=2");

  @TempDir Path folder;

  static Stream<Named<EnvironmentKind<?, ?, ?>>> kinds() {
    return Kinds.ALL.stream().map(kind -> Named.of(kind.schema().name(), kind));
  }

  /** The kind's first config, with its first baseline alone. */
  private static Config small(EnvironmentKind<?, ?, ?> kind) {
    Config config = Configs.load(kind.schema().root().name());
    config =
        config.with(
            SMALL.stream()
                .filter(one -> kind.schema().find(one.split("=", -1)[0]).isPresent())
                .toList());
    return config.with("eval.baselines=" + kind.experiment(config).baselines().get(0));
  }

  @ParameterizedTest
  @MethodSource("kinds")
  void itsConfigsLeadBackToItAndSurviveBeingWritten(EnvironmentKind<?, ?, ?> kind)
      throws IOException {
    for (BundledConfig bundled : kind.schema().bundled()) {
      String yaml = Configs.load(bundled.name()).toYaml();
      Config reread = Configs.load(Files.writeString(folder.resolve("config.yaml"), yaml));

      assertThat(Kinds.of(reread)).isSameAs(kind);
      assertThat(reread.toYaml().lines())
          .containsExactlyInAnyOrderElementsOf(yaml.lines().toList());
    }
  }

  @ParameterizedTest
  @MethodSource("kinds")
  void itKnowsItsBaselinesAndDescribesItsRules(EnvironmentKind<?, ?, ?> kind) {
    assertThat(kind.experiment(Configs.load(kind.schema().root().name())).baselines())
        .isNotEmpty()
        .allMatch(kind::isRule);
    assertThat(kind.isRule("no-such-rule")).isFalse();
    assertThat(kind.rules()).isNotEmpty().allMatch(rule -> rule.description().endsWith("."));
  }

  @ParameterizedTest
  @MethodSource("kinds")
  void rewardsSumToMinusTheCostsOfAPossibleSchedule(EnvironmentKind<?, ?, ?> kind) {
    checkEpisode(kind.experiment(small(kind)));
  }

  private static <S, W, R> void checkEpisode(Experiment<S, W, R, ?> experiment) {
    Testbed<S, W, R, ?> testbed = experiment.testbed();
    W workload = experiment.workloads().training(1, 0, 0);
    try (var workers = new Workers(1)) {
      Policy<S> rule =
          experiment.tunedRules(experiment.baselines(), workers).get(0).policies().get();
      Simulator<S, W, R> simulator = testbed.newSimulator(rule);

      double total = Episodes.play(simulator, workload, rule, Episodes.testRandom(0));

      double[] costs = testbed.costs(List.of(simulator.schedule()));
      assertThat(testbed.firstFault(simulator.schedule())).isEmpty();
      assertThat(costs).hasSize(testbed.jobsIn(workload));
      assertThat(total).isCloseTo(-Arrays.stream(costs).sum(), withinPercentage(1e-4));
      assertThat(Episodes.play(simulator, workload, rule, Episodes.testRandom(0)))
          .as("a simulator that is reset forgets its last episode")
          .isEqualTo(total);
    }
  }

  @ParameterizedTest
  @MethodSource("kinds")
  <S> void aRuleThatNeverActsStillEndsAndAnIllegalActionIsRefused(EnvironmentKind<S, ?, ?> kind) {
    Config config = small(kind);
    var idle =
        Evaluation.of(kind, config).rule("idle", () -> (state, random) -> Environment.MOVE_ON);
    var illegal = Evaluation.of(kind, config).rule("odd", () -> (state, random) -> -2);

    assertThat(idle.run().comparison().of("idle").score()).isPositive().isFinite();
    assertThatThrownBy(illegal::run)
        .isInstanceOf(InputException.class)
        .hasMessageStartingWith("odd: choose returned -2");
  }

  @ParameterizedTest
  @MethodSource("kinds")
  void aPausedRunEndsAsAnUnbrokenOneOnAnyNumberOfThreads(EnvironmentKind<?, ?, ?> kind)
      throws IOException {
    Config config = small(kind);
    TrainingResult unbroken = new Training().threads(1).start(config, folder.resolve("a"));
    TrainingResult paused =
        new Training().timeLimitSeconds(1e-9).start(config, folder.resolve("b"));
    TrainingResult resumed = new Training().threads(3).resume(paused.folder());

    assertThat(List.of(paused.ending(), resumed.ending()))
        .containsExactly(Ending.PAUSED, Ending.COMPLETE);
    assertThat(PolicyFile.read(resumed.folder().resolve("last.policy")).parameters())
        .isEqualTo(PolicyFile.read(unbroken.folder().resolve("last.policy")).parameters());
    assertThat(resumed.last().score()).isEqualTo(unbroken.last().score());
  }

  @ParameterizedTest
  @MethodSource("kinds")
  void itsPolicyIsShownInEveryFormAndRefusedByOtherKinds(EnvironmentKind<?, ?, ?> kind)
      throws IOException {
    Config config = small(kind);
    SavedPolicy policy = new Training().start(config, folder.resolve("run")).bestPolicy();
    List<Object[]> schedule = new ArrayList<>();

    EvaluationResult<?> result =
        Evaluation.of(config)
            .policy("trained", policy)
            .withCharts()
            .onScheduleRows(schedule::add)
            .run();

    Summary summary = result.findings().summary();
    assertThat(result.verdict().sentences()).first().asString().contains("trained");
    assertThat(Format.TABLE.render(summary)).contains("trained");
    assertThat(summary.data()).containsKeys("objective", "bestBaseline", "results");
    assertThat(summary.rows())
        .as("a sweep reads a row for each policy, in the order they ran")
        .extracting(row -> row.get("policy"))
        .isEqualTo(result.comparison().results().stream().map(PolicyResult::policy).toList());
    assertThat(summary.rows().get(0).keySet())
        .containsExactlyElementsOf(summary.rows().get(1).keySet());
    assertThat(schedule)
        .hasSizeGreaterThan(2)
        .allMatch(row -> row.length == schedule.get(0).length);
    new EvaluationReport(result).page("config", "workload").write(folder.resolve("report.html"));
    assertThat(folder.resolve("report.html"))
        .content()
        .contains("class=\"half lines\"", "class=\"wide replay\"");
    for (EnvironmentKind<?, ?, ?> other : Kinds.ALL) {
      if (!other.equals(kind)) {
        assertThatThrownBy(Evaluation.of(small(other)).policy("trained", policy)::run)
            .hasMessageStartingWith("trained does not suit this config");
      }
    }
  }
}
