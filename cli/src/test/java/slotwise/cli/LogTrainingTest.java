package slotwise.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import slotwise.agent.file.PolicyFile;
import slotwise.agent.file.SavedPolicy;
import slotwise.agent.hpc.GuardSetting;
import slotwise.agent.hpc.forecast.Predictor;
import slotwise.agent.hpc.scorer.ForecastLayout;
import slotwise.env.log.BusyLog;
import slotwise.experiment.Policies;

/** Training a log policy: from the pretrained one, from the rule, and on several logs. */
class LogTrainingTest {
  @TempDir private Path folder;

  private Cli train(String name, Object... more) {
    return Cli.trainOnLog(folder.resolve(name), more);
  }

  private SavedPolicy policy(String path) {
    return PolicyFile.read(folder.resolve(path + ".policy"));
  }

  private static Predictor predictorOf(SavedPolicy policy) {
    return ((ForecastLayout) policy.layout()).predictor();
  }

  private Path swf(int jobs) throws IOException {
    return Files.writeString(folder.resolve(jobs + ".swf"), new BusyLog(jobs).swf());
  }

  @Test
  void thePretrainedPolicyIsKeptUnlessAGainIsBeyondChance() throws IOException {
    SavedPolicy pretrained = Policies.read("hpc-log");

    Cli run =
        train("run", "--set=train.iterations=12", "--set=train.learningRate=0.01").succeeded();

    double[] scores =
        Files.readAllLines(folder.resolve("run/metrics.csv")).stream()
            .skip(1)
            .mapToDouble(row -> Double.parseDouble(row.substring(row.lastIndexOf(',') + 1)))
            .toArray();
    assertThat(Arrays.stream(scores).min().orElseThrow())
        .isLessThan(policy("run/best").origin().validationScore());
    assertThat(policy("run/best").weightsSha256()).isEqualTo(pretrained.weightsSha256());
    assertThat(predictorOf(policy("run/best"))).isEqualTo(predictorOf(pretrained));
    assertThat(run.out()).contains("Training did not help");
    assertThat(folder.resolve("run/report.html")).content().contains("calibration");
  }

  @Test
  void aNewPolicyLearnsFromSeveralClustersAndResumesWithItsOwnPredictor() throws IOException {
    Files.writeString(folder.resolve("jobs.txt"), new BusyLog(700).sacct());
    Path other =
        Files.writeString(
            folder.resolve("other.yaml"),
            "base: hpc-log\nworkload: {file: jobs.txt}\ncluster: {capacity: [160, 200G]}\n");
    List<Object> fresh =
        List.of("--set=train.start=rule", "--workload", swf(1_000), "--workload", other);

    Cli run = train("both", fresh.toArray()).succeeded();
    train("first", fresh.subList(0, 3).toArray()).succeeded();
    train("paused", Stream.concat(fresh.stream(), Stream.of("--time-limit=1e-9")).toArray())
        .succeeded();
    Cli.run("train", "--resume", folder.resolve("paused")).succeeded();

    assertThat(run.out()).contains("The last 300 of 1,000 jobs");
    assertThat(policy("both/last").weightsSha256())
        .isEqualTo(policy("paused/last").weightsSha256())
        .isNotEqualTo(policy("first/last").weightsSha256());
    assertThat(predictorOf(policy("both/last")))
        .isEqualTo(predictorOf(policy("paused/last")))
        .isNotEqualTo(predictorOf(Policies.read("hpc-log")));
    assertThat(policy("both/last").origin().config())
        .contains("other.yaml")
        .doesNotContain(folder.toString());
  }

  @Test
  void theDigestOfTheWeightsCoversThePredictor() {
    SavedPolicy policy = Policies.read("hpc-log");
    var layout = (ForecastLayout) policy.layout();
    var other =
        Predictor.of(
            layout.predictor().hidden(), new float[layout.predictor().parameters().size()]);

    assertThat(
            policy
                .withLayout(
                    new ForecastLayout(layout.resources(), layout.guard(), other, layout.revised()))
                .weightsSha256())
        .isNotEqualTo(policy.weightsSha256());
    assertThat(policy.withLayout(layout.withGuard(GuardSetting.NONE)).weightsSha256())
        .isEqualTo(policy.weightsSha256());
  }

  @Test
  void theForecastRuleUsesThePredictorOfThePolicyBesideIt() throws IOException {
    ToDoubleFunction<Cli> ofRule =
        run ->
            run.results().stream()
                .filter(row -> row.get("policy").getAsString().equals("forecast"))
                .findAny()
                .orElseThrow()
                .get("meanBoundedSlowdown")
                .getAsDouble();
    Path log = swf(3_000);

    Cli own = train("own", "--workload", log, "--set=train.start=rule", "--format=json");
    Cli pretrained = train("pretrained", "--workload", log, "--format=json");

    assertThat(ofRule.applyAsDouble(own)).isNotEqualTo(ofRule.applyAsDouble(pretrained));
    assertThat(
            ofRule.applyAsDouble(
                Cli.run(
                    "eval",
                    "hpc-log",
                    "--workload",
                    log,
                    "--set=eval.baselines=forecast",
                    "--format=json")))
        .isEqualTo(ofRule.applyAsDouble(pretrained));
  }

  @Test
  void whatCannotBeTrainedIsRefusedBeforeARunBegins() throws IOException {
    Path noLog = Files.writeString(folder.resolve("empty.yaml"), "base: hpc-log\n");

    train("a", "--set=network.hidden=32").refused("network.hidden", "train.start=rule");
    train("a", "--workload", swf(100), "--workload", noLog).refused("empty.yaml", "workload.file");
    train("a", "--workload", swf(100), "--workload", folder.resolve("lost.swf"))
        .refused("lost.swf");
    Cli.run("train", "deeprm", "--workload=a.csv", "--workload=b.csv").refused("several files");
    assertThat(folder.resolve("a")).doesNotExist();
  }

  @ParameterizedTest
  @CsvSource({
    "log-bundled.policy, 160.57235787694034",
    "forecast-bundled.policy, 166.26366199184756"
  })
  void aReleasedLogPolicyActsAsItDidUnlessItIsGivenAnotherDeadline(String file, double released) {
    ToDoubleFunction<String> score =
        hours ->
            Cli.run(
                    "eval",
                    "hpc-log",
                    "--policy",
                    Format1.FIXTURES.resolve(file),
                    "--set=cluster.guardHours=" + hours,
                    "--set=eval.baselines=easy",
                    "--format=json")
                .results()
                .get(0)
                .get("meanBoundedSlowdown")
                .getAsDouble();

    assertThat(score.applyAsDouble("auto")).isEqualTo(released);
    assertThat(score.applyAsDouble("2")).isNotEqualTo(score.applyAsDouble("auto"));
  }
}
