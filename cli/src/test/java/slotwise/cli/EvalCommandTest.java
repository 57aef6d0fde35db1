package slotwise.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import slotwise.experiment.Configs;

class EvalCommandTest {
  private static final String JOBS =
      "jobset,job,arrival,duration,cpu,memory\n=a,x,1,12,10,2\n=a,y,2,4,6,2\n=a,z,3,1,5,10\n7,0,1700000000,2,1,1\n";

  @TempDir Path folder;

  @Test
  void aFileOfJobsetsIsEvaluatedWholeAndKeepsItsIds() throws IOException {
    Path jobs = Files.writeString(folder.resolve("jobs.csv"), JOBS);
    Path schedule = folder.resolve("schedule.csv");
    List<JsonObject> results =
        Cli.run(
                "eval",
                "deeprm",
                "--workload",
                jobs,
                "--set=eval.baselines=sjf",
                "--policy=sjf",
                "--schedule",
                schedule,
                "--format=json")
            .results();
    assertThat(results)
        .singleElement()
        .satisfies(
            sjf ->
                assertThat(sjf.get("meanSlowdown").getAsDouble())
                    .isEqualTo((1 + 4 + 11 + 1) / 4.0));
    assertThat(Files.readAllLines(schedule))
        .containsExactly(
            "policy,jobset,job,machine,arrival,start,finish",
            "sjf,'=a,x,0,1,1,13",
            "sjf,'=a,y,0,2,14,18",
            "sjf,'=a,z,0,3,13,14",
            "sjf,7,0,0,1700000000,1700000000,1700000002");
  }

  @Test
  void aWorkloadWithNoJobsIsRefused() {
    Cli.run(
            "eval",
            "deeprm",
            "--set=workload.steps=2",
            "--set=workload.arrivalRate=0.001",
            "--set=eval.jobsets=10")
        .refused("no job arrives");
  }

  @Test
  void rulesAreTunedAtTheFilesLoadAndNotTheConfigs() throws IOException {
    Function<String, String> evalOn =
        config ->
            Cli.run("eval", config, "--workload=../examples/jobs.csv", "--set=eval.baselines=hold")
                .succeeded()
                .out();
    Path calm =
        Files.writeString(
            folder.resolve("config.yaml"),
            Configs.load("deeprm").with("workload.arrivalRate=0.1").toYaml());

    assertThat(evalOn.apply(calm.toString()))
        .isEqualTo(evalOn.apply("deeprm"))
        .contains("holds jobs longer than 3");
  }

  @Test
  void aScheduleNeverOverwritesItsInput() throws IOException {
    Path jobs = Files.writeString(folder.resolve("jobs.csv"), JOBS);
    Cli.run("eval", "deeprm", "--workload", jobs, "--schedule", jobs).refused("would overwrite");
    assertThat(jobs).hasContent(JOBS);
  }

  @Test
  void resultsDoNotDependOnThreadsOrFormat() {
    String[] eval = {"eval", "deeprm", "--set=eval.jobsets=30", "--policy=deeprm-paper"};
    Function<String, Cli> with =
        option ->
            Cli.run(
                    Stream.concat(Arrays.stream(eval), Arrays.stream(option.split(" ", -1)))
                        .toArray())
                .succeeded();
    Cli json = with.apply("--format=json --threads=1");
    assertThat(with.apply("--format=json --threads=3").out()).isEqualTo(json.out());
    String slowdown = json.results().get(0).get("meanSlowdown").getAsString();
    assertThat(with.apply("--format=csv").out())
        .startsWith("policy,learned,jobs,meanSlowdown,")
        .contains(slowdown);
    assertThat(with.apply("--format=table").out())
        .contains(
            String.format(Locale.ROOT, "%.3f", Double.valueOf(slowdown)),
            "deeprm-paper loses to the best baseline, hold");
  }

  @Test
  void aPolicyRunsAtAnyLoadButNotOnAClusterItCannotSee() {
    Cli.run(
            "eval",
            "deeprm",
            "--policy=deeprm",
            "--set=workload.load=0.5",
            "--set=cluster.slots=30",
            "--set=eval.jobsets=5",
            "--set=eval.baselines=[]")
        .succeeded();
    Cli.run("eval", "deeprm", "--policy=deeprm-paper", "--set=cluster.slots=30")
        .refused("does not suit this config", "with 10 slots", "with 30 slots");
    Cli.run("eval", "deeprm", "--policy=deeprm", "--set=cluster.resources=gpu,disk")
        .refused("it knows the resources [cpu, memory]");
  }

  @Test
  void aUsersRuleRunsBesideOurs() throws IOException {
    Path sjf =
        Files.writeString(
            folder.resolve("Shortest.java"),
            """
            public class Shortest extends slotwise.agent.rules.IndexRule {
              private boolean begun;
              public void beginEpisode() { begun = true; }
              protected double priority(slotwise.env.cluster.ClusterState state, int slot, int machine) {
                return begun ? -state.duration(slot) : 0;
              }
            }
            """);
    List<Double> means =
        Cli.run(
                "eval",
                "deeprm",
                "--policy",
                sjf,
                "--policy=../examples/SmallestArea.java",
                "--set=eval.baselines=sjf",
                "--set=eval.jobsets=50",
                "--format=json")
            .results()
            .stream()
            .map(result -> result.get("meanSlowdown").getAsDouble())
            .toList();
    assertThat(means.get(0)).isEqualTo(means.get(2)).isNotEqualTo(means.get(1));

    Cli.run(
            "eval",
            "deeprm",
            "--policy",
            Files.writeString(folder.resolve("Idle.java"), "public class Idle {}"))
        .refused("implements Policy<ClusterState>");
    Cli broken =
        Cli.run(
            "eval",
            "deeprm",
            "--policy",
            Files.writeString(folder.resolve("Broken.java"), "class {"));
    assertThat(broken.exit()).isEqualTo(2);
    assertThat(broken.err()).contains("Broken.java, line 1: it does not compile");
  }
}
