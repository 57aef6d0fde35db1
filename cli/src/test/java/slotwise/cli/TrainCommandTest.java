package slotwise.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import slotwise.agent.file.PolicyFile;
import slotwise.agent.file.SavedPolicy;
import slotwise.env.cluster.Schedule;
import slotwise.eval.Evaluator;
import slotwise.eval.Workers;
import slotwise.eval.jobs.JobMetrics;
import slotwise.experiment.Configs;
import slotwise.experiment.Kinds;
import slotwise.experiment.Policies;
import slotwise.experiment.cluster.ClusterExperiment;

class TrainCommandTest {
  @TempDir Path folder;

  @Test
  void aUsersClassThatFailsGetsOneLineAndTheWayOn() throws IOException {
    Path rule =
        Files.writeString(
            folder.resolve("Late.java"),
            """
            public class Late extends slotwise.agent.rules.IndexRule {
              protected double priority(slotwise.env.cluster.ClusterState state, int slot, int machine) {
                throw new IllegalStateException("not written yet");
              }
            }
            """);
    Path run = folder.resolve("run");
    Cli failed = Cli.train("deeprm", run, "--set=eval.baselines=" + rule, "--threads=2");
    assertThat(failed.exit()).isEqualTo(2);
    assertThat(failed.err().lines().filter(line -> !line.matches("(Training in|Preparing) .*")))
        .containsExactly(
            "slotwise: %s, line 3: it failed with IllegalStateException: not written yet. Once that is mended, go on with: slotwise train --resume %s"
                .formatted(rule, run));
  }

  private static String weights(Path run) {
    return PolicyFile.read(run.resolve("last.policy")).weightsSha256();
  }

  private static JsonObject summary(Path run) throws IOException {
    return JsonParser.parseString(Files.readString(run.resolve("summary.json"))).getAsJsonObject();
  }

  @ParameterizedTest
  @ValueSource(strings = {"deeprm", "deeprm-paper"})
  void aRunFolderGivesTheSameResultsAgain(String config) throws IOException {
    Path run = folder.resolve("run");
    JsonObject trained = Cli.train(config, run).json();
    assertThat(Files.readAllLines(run.resolve("metrics.csv"))).hasSize(7);
    assertThat(summary(run).get("steps").getAsLong()).isPositive();
    assertThat(summary(run).get("seconds").getAsDouble()).isPositive();
    assertThat(
            Cli.run(
                    "eval",
                    run.resolve("config.yaml"),
                    "--policy",
                    run.resolve("best.policy"),
                    "--format=json")
                .json()
                .toString()
                .replace(folder + File.separator, ""))
        .isEqualTo(trained.toString());

    Cli.run("train", run.resolve("config.yaml"), "--out", folder.resolve("again"), "--threads=3")
        .succeeded();
    assertThat(weights(folder.resolve("again"))).isEqualTo(weights(run));
    Cli.train(config, folder.resolve("other"), "--seed=2").succeeded();
    assertThat(weights(folder.resolve("other"))).isNotEqualTo(weights(run));
  }

  @Test
  void theSavedPolicyScoresWhatValidationSaid() {
    Cli.train("deeprm", folder, "--set=network.selection=argmax").succeeded();
    SavedPolicy policy = PolicyFile.read(folder.resolve("best.policy"));
    ClusterExperiment experiment =
        Kinds.CLUSTER.experiment(Configs.load(folder.resolve("config.yaml")));
    try (var workers = new Workers(1)) {
      List<Schedule> schedules =
          new Evaluator<>(experiment.testbed(), workers)
              .schedule(policy.policies(), experiment.workloads().validation());
      assertThat(JobMetrics.of(schedules, experiment.cluster()).meanSlowdown())
          .isCloseTo(policy.origin().validationScore(), within(1e-9));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "train.iteration=5 | unknown key train.iteration. Under train the keys are",
        "workload.arrivalRate=0 | workload.arrivalRate is 0, but needs a number from",
        "workload.arrivalRate=NaN | workload.arrivalRate is NaN",
        "train.rollouts=1.5 | train.rollouts is 1.5, but needs a whole number",
        "network.type=cnn | the choices are scorer, packing, image",
        "network.hidden=8000,8000 | parameters, which is the limit",
        "cluster.capacity=8,8 | can never run",
        "cluster.capacity=10 | one number for each of cluster.resources",
        "cluster.horizon=15 | Set cluster.horizon to auto",
        "workload.longDuration=15,10 | the smaller number must come first",
        "misreport.capacity=5,5 | misreport.capacity",
        "workload.file=absent.csv | absent.csv: no such file",
        "iterations | write KEY=VALUE"
      })
  void aBadSettingIsRefusedBeforeAnyWork(String assignment, String message) {
    Cli.train("deeprm", folder.resolve("run"), "--set", assignment).refused(message);
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void aBadConfigFileIsRefusedByLine() throws IOException {
    Path config = folder.resolve("my.yaml");
    Files.writeString(config, "base: deeprm-paper\ntrain:\n  speed: 3\n");
    Cli.run("train", config).refused("my.yaml, line 3: unknown key train.speed");
    Files.writeString(config, "train:\n  iterations: [3\n");
    Cli.run("train", config).refused("my.yaml, line 3: not valid YAML");
    Files.writeString(config, "workload: {load: 0.5, arrivalRate: 0.5}");
    Cli.run("train", config).refused("Keep one of them");
  }

  @Test
  void aRunNeverOverwritesAnother() {
    Cli.train("deeprm", folder).succeeded();
    String before = weights(folder);
    Cli.train("deeprm", folder, "--seed=2").refused("already exists");
    Cli.run("train", "--resume", folder).succeeded();
    assertThat(weights(folder)).isEqualTo(before);
  }

  @Test
  void aTimeLimitPausesARunThatResumesToTheSameWeights() throws IOException {
    Cli.train("deeprm", folder.resolve("whole"), "--from=deeprm", "--set=train.stopAfter=1")
        .succeeded();
    Path paused = folder.resolve("paused");
    assertThat(
            Cli.train(
                    "deeprm",
                    paused,
                    "--from=deeprm",
                    "--set=train.stopAfter=1",
                    "--time-limit=1e-9")
                .succeeded()
                .err())
        .contains("Paused at the time limit");
    assertThat(summary(paused).get("iterations").getAsInt()).isEqualTo(1);
    Cli.run("train", "--resume", paused).succeeded();
    assertThat(weights(paused)).isEqualTo(weights(folder.resolve("whole")));
  }

  @Test
  void aRunThatStopsImprovingEndsEarlyAndKeepsItsBest() throws IOException {
    Cli stopped =
        Cli.train(
                "deeprm",
                folder,
                "--from=deeprm",
                "--set=train.learningRate=0.5",
                "--set=train.stopAfter=3")
            .succeeded();
    assertThat(stopped.err()).contains("Stopped early");
    assertThat(summary(folder).get("iterations").getAsInt()).isEqualTo(3);
    assertThat(PolicyFile.read(folder.resolve("best.policy")).weightsSha256())
        .isEqualTo(Policies.read("deeprm").weightsSha256())
        .isNotEqualTo(weights(folder));
  }

  @Test
  void fineTuningTakesThePolicysNetworkAndResumesWithoutItsFile() throws IOException {
    Path source = folder.resolve("source.policy");
    PolicyFile.write(Policies.read("deeprm-paper"), source);
    Path run = folder.resolve("run");
    Cli.train("deeprm", run, "--from", source, "--set=train.learningRate=1e-5").succeeded();
    SavedPolicy tuned = PolicyFile.read(run.resolve("last.policy"));
    assertThat(tuned.origin().startedFromSha256())
        .isEqualTo(Policies.read("deeprm-paper").weightsSha256());
    assertThat(tuned.origin().validationScore()).isLessThan(4);
    Files.delete(source);
    Files.delete(run.resolve("run.checkpoint"));
    Cli.run("train", "--resume", run).refused("no run.checkpoint");
    for (String result :
        List.of("best.policy", "last.policy", "summary.json", "metrics.csv", "report.html")) {
      Files.delete(run.resolve(result));
    }
    Cli.run("train", "--resume", run).succeeded();
    assertThat(weights(run)).isEqualTo(tuned.weightsSha256());
    Cli.train("deeprm", folder.resolve("other"), "--from=deeprm-paper", "--set=cluster.slots=5")
        .refused("does not suit");
  }

  @Test
  void aChangedConfigIsNotResumed() throws IOException {
    Cli.train("deeprm", folder).succeeded();
    Path config = folder.resolve("config.yaml");
    Files.writeString(config, Files.readString(config).replace("rollouts: ", "rollouts: 1"));
    Cli resumed = Cli.run("train", "--resume", folder);
    assertThat(resumed.exit()).isEqualTo(2);
    assertThat(resumed.err()).contains("has changed since this checkpoint");
  }

  @Test
  void divergenceLeavesTheLastGoodPolicy() {
    Cli diverged = Cli.train("deeprm", folder, "--set=train.learningRate=1e20");
    assertThat(diverged.exit()).isEqualTo(1);
    assertThat(diverged.err()).contains("Training diverged").doesNotContain("\tat ");
    assertThat(
            Cli.run(
                    "eval",
                    folder.resolve("config.yaml"),
                    "--policy",
                    folder.resolve("last.policy"),
                    "--format=json")
                .results()
                .get(0)
                .get("meanSlowdown")
                .getAsDouble())
        .isFinite();
  }

  @Test
  void aJobFileIsSplitAndOnlyItsEndIsTested() throws IOException {
    String rows =
        IntStream.range(0, 400)
            .mapToObj(job -> 2 * job + "," + (1 + job % 4) + "," + (1 + job % 9) + ",2\n")
            .collect(Collectors.joining());
    Path jobs =
        Files.writeString(
            folder.resolve("my jobs, May.csv"), "arrival,duration,cpu,memory\n" + rows);
    Path run = folder.resolve("run");
    assertThat(Cli.train("deeprm", run, "--workload", jobs).results())
        .allSatisfy(result -> assertThat(result.get("jobs").getAsInt()).isEqualTo(120));
    assertThat(PolicyFile.read(run.resolve("best.policy")).origin().config())
        .doesNotContain(folder.toString());
    Cli.run("train", "--resume", run).succeeded();
  }

  @Test
  void benchComparesWithDenseDl4j() {
    JsonObject bench =
        Cli.run("bench", "--seconds=0.1", "--set=train.fixedJobsets=4", "--format=json").json();
    assertThat(bench.get("speedupOverDenseDl4j").getAsDouble())
        .isCloseTo(
            bench.get("stepsPerCpuSecond").getAsDouble()
                / bench.get("denseDl4jStepsPerCpuSecond").getAsDouble(),
            withinPercentage(0.01));
    assertThat(
            bench.keySet().stream()
                .filter(key -> key.endsWith("Percent"))
                .mapToDouble(key -> bench.get(key).getAsDouble())
                .sum())
        .isCloseTo(100, within(1e-6));
  }
}
