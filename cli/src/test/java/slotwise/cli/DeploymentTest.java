package slotwise.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Exporting a rule, and scoring policies as they would run on Slurm. */
class DeploymentTest {
  private static final Path FIFO = Path.of("../experiment/src/test/resources/slurm/fifo");

  @Test
  void aRuleIsWrittenWithItsSettingsAndAnEditedScriptIsKept(@TempDir Path folder)
      throws IOException {
    Path script = folder.resolve("job_submit.lua");
    Cli.run("export", "sjf-easy", "--out", script).succeeded();

    String printed = Cli.run("export", "saf-guard-24h", "--out", script).succeeded().out();

    assertThat(printed).contains("JobSubmitPlugins=lua", "bf_min_age_reserve=86400");
    assertThat(script).content().contains("return cpus * minutes", "bf_min_age_reserve=86400");
    Files.writeString(script, "-- Ours\n", StandardOpenOption.APPEND);
    Cli.run("export", "sjf-easy", "--out", script).refused("edited");
  }

  @ParameterizedTest
  @ValueSource(strings = {"wfp3-easy", "saf-guard", "saf-guard-721h", "conservative", "hpc-log"})
  void whatAScriptCannotDoIsRefused(String name, @TempDir Path folder) {
    Cli.run("export", name, "--out", folder.resolve("job_submit.lua"))
        .refused("cannot be written as job_submit.lua");

    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void badOptionsAreRefusedBeforeSlurmIsAsked() {
    Cli.run("steer").refused("Give a POLICY");
    Cli.run("steer", "hpc-log", "--apply", "--undo").refused("--undo alone");
    Cli.run("steer", "hpc-log", "--interval", "0").refused("--interval");
    Cli.run("steer", "hpc-log", "--features", "../examples/WaitSoFar.java")
        .refused("Leave out --features");
    Cli.run("steer", "deeprm").refused("does not suit");
  }

  @Test
  void aSlurmConfGetsDeployedScoresAndSlowPollingCostsSome() {
    Map<String, Double> quick = meanWaits(1);
    Map<String, Double> slow = meanWaits(60);

    assertThat(quick.get("saf-guard-24h in Lua"))
        .isLessThan(quick.get("slurm") / 2)
        .isEqualTo(slow.get("saf-guard-24h in Lua"));
    assertThat(quick.get("saf-guard steered"))
        .isLessThan(quick.get("slurm") / 2)
        .isLessThan(slow.get("saf-guard steered"));
    assertThat(quick.get("hpc-log steered")).isLessThan(0.6 * quick.get("slurm"));
  }

  @Test
  void theVerdictEndsWithTheCommandForAClearGain(@TempDir Path folder) throws IOException {
    // Again and again, eight short jobs arrive just behind a long one.
    var log = new StringBuilder("; MaxProcs: 8\n");
    for (int job = 0; job < 2_500; job++) {
      int seconds = job % 10 == 1 ? 1_000 : 50 + job % 7;
      log.append(
          "%d %d -1 %d 8 -1 -1 8 %d -1 1 1 1 1 1 1 -1 -1\n"
              .formatted(job + 1, job / 10 * 2_000 + job % 10 * 4, seconds, 2 * seconds));
    }
    Path file = Files.writeString(folder.resolve("jobs.swf"), log);

    Function<String, String> verdict =
        policy ->
            Cli.run(
                    "eval",
                    "hpc-log",
                    "--workload",
                    file,
                    "--policy",
                    policy,
                    "--set=eval.deployed=true",
                    "--set=eval.baselines=easy",
                    "--set=eval.part=all")
                .succeeded()
                .out();

    assertThat(verdict.apply("sjf-guard")).endsWith("\nslotwise steer sjf-guard --apply\n");
    assertThat(verdict.apply("conservative"))
        .contains("conservative steered")
        .endsWith("\nslotwise export saf-guard-24h --out job_submit.lua\n");
  }

  @Test
  void steeringSeesNoFurtherColumnsThoughItIsScoredByThem(@TempDir Path folder) throws IOException {
    // Only by putting the last job ahead of the second is its deadline met.
    Path log =
        Files.writeString(
            folder.resolve("jobs.csv"),
            """
            submit,runtime,cpus,deadline,risk
            0,1000,8,,1
            10,1000,8,,2
            20,1000,8,2500,3
            """);
    Path rule =
        Files.writeString(
            folder.resolve("Risky.java"),
            """
            public class Risky extends slotwise.agent.rules.IndexRule {
              protected double priority(slotwise.env.cluster.ClusterState state, int slot, int machine) {
                return state.value(slot, slotwise.env.workload.JobColumn.named("risk"));
              }
            }
            """);
    String printed =
        Cli.run(
                "eval",
                "hpc-log",
                "--workload",
                log,
                "--policy=edf-easy",
                "--policy",
                rule,
                "--set=cluster.capacity=8",
                "--set=objective=deadlineMisses",
                "--set=eval.deployed=true",
                "--set=eval.baselines=easy",
                "--set=eval.part=all")
            .succeeded()
            .out();

    assertThat(printed)
        .containsPattern("(?m)^edf-easy +0.00%")
        .containsPattern("(?m)^edf-easy steered +33.33%")
        .contains(
            "is 33.33% against slurm's 33.33%",
            "Risky.java cannot be steered", "sees no weights or deadlines");
    Cli.run("steer", rule, "--state", folder.resolve("state")).refused("no column named risk");
  }

  private static Map<String, Double> meanWaits(int interval) {
    JsonObject deployed =
        Cli.run(
                "eval",
                "hpc-log",
                "--workload",
                FIFO.resolve("sacct.txt.gz"),
                "--policy=saf-guard",
                "--policy=hpc-log",
                "--set=cluster.file=" + FIFO.resolve("slurm.conf"),
                "--set=eval.part=all",
                "--set=eval.baselines=easy",
                "--set=slurm.steerInterval=" + interval,
                "--format=json")
            .succeeded()
            .json()
            .getAsJsonObject("deployed");
    assertThat(deployed.get("command").isJsonNull()).as("200 jobs cannot rule out chance").isTrue();
    return deployed.getAsJsonArray("results").asList().stream()
        .map(JsonElement::getAsJsonObject)
        .collect(
            Collectors.toMap(
                row -> row.get("policy").getAsString(), row -> row.get("meanWait").getAsDouble()));
  }
}
