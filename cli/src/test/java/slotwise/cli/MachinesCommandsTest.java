package slotwise.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import slotwise.env.cluster.ClusterSpec;
import slotwise.env.cluster.Machine;
import slotwise.experiment.Configs;
import slotwise.experiment.Kinds;
import slotwise.experiment.config.Config;

/** allocate, and eval on several machines, through the real command line. */
class MachinesCommandsTest {
  private static final String SMALL =
      "eval machines --set workload.steps=100 --set eval.jobsets=6 ";

  private record Run(int exit, String out, String err) {
    JsonObject json() {
      assertThat(exit).as(err).isZero();
      return JsonParser.parseString(out).getAsJsonObject();
    }

    Map<String, JsonObject> results() {
      return json().getAsJsonArray("results").asList().stream()
          .map(JsonElement::getAsJsonObject)
          .collect(Collectors.toMap(row -> row.get("policy").getAsString(), row -> row));
    }
  }

  private static Run run(String line, String... more) {
    var out = new StringWriter();
    var err = new StringWriter();
    int exit =
        Main.commandLine()
            .setOut(new PrintWriter(out, true))
            .setErr(new PrintWriter(err, true))
            .execute(
                Stream.concat(Stream.of(line.split(" ", -1)), Stream.of(more))
                    .toArray(String[]::new));
    return new Run(exit, out.toString(), err.toString());
  }

  @Test
  void allocateGivesLoadsInInputOrder() {
    assertThat(
            run("allocate --rates 2,8,5 --load 7 --scheme coop --format json")
                .json()
                .get("loads")
                .toString())
        .isEqualTo("[0.0,5.0,2.0]");
  }

  @Test
  void allocateChargesALiarAtItsTrueRate() {
    assertThat(
            run("allocate --rates 10,5,2 --true-rates 8,5,2 --load 6 --scheme optim --payments archer-tardos")
                .out())
        .contains("4.7279", "2.7177", "2.126", "Mean response time 0.2977");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "allocate --rates 5,2 --load 7 --scheme coop | at or above the capacity",
        "allocate --rates 5,-2 --load 1 --scheme prop | must be positive",
        "allocate --rates 5,2 --load 4 --scheme optim --payments vcg | would be infinite",
        "allocate --rates 8,5,2 --load 6 --scheme coop --payments vcg | only for --scheme optim",
        "allocate --rates 80,5,2 --true-rates 1,5,2 --load 6 --scheme optim | at or above its true rate",
        "eval machines --policy archer-tardos | would be infinite",
        "eval machines --set workload.dominantDemand=21 | fits no machine",
        "eval machines --set machines.fast.speed=0 | machines.fast.speed is 0",
        "eval machines --set machines.fast.sped=2 | unknown key machines.fast.sped",
        "eval machines --set machines.new.speed=2 | machines.new.capacity is missing",
        "eval machines --set cluster.capacity=9,9 | machines.GROUP.capacity",
        "eval machines --set cluster.copies=2000 | limit",
        "eval machines --set misreport.machine=8 | from 0 to 7",
        "eval machines --set network.type=image | one machine"
      })
  void badInputSaysWhich(String line, String message) {
    Run run = run(line);
    assertThat(run.exit()).isEqualTo(2);
    assertThat(run.err()).contains(message).hasLineCount(1);
  }

  @Test
  void theBaselinesAreShownWithFairnessAndPayments() {
    Map<String, JsonObject> results = run(SMALL + "--format json").results();
    assertThat(results)
        .containsOnlyKeys(
            "tight-fit",
            "tetris",
            "sjf-best-fit",
            "sjf-fastest",
            "coop",
            "optim",
            "prop",
            "second-price",
            "vcg-match",
            "diego");
    assertThat(results.get("second-price").get("paidToMachines").getAsDouble()).isPositive();
    assertThat(results.get("vcg-match").get("paidByJobs").getAsDouble()).isPositive();
    assertThat(results.get("diego").get("tenantFairness").getAsDouble())
        .isStrictlyBetween(0.25, 1.0);
    assertThat(run(SMALL + "--format json --threads 1").out())
        .isEqualTo(run(SMALL + "--format json --threads 3").out());
  }

  @Test
  void understatingItsSpeedPaysAMachineOnlyWhenNobodyPaysIt() {
    String half = SMALL + "--set workload.load=0.5 --format json";
    Map<String, JsonObject> results = run(half + " --set misreport.speed=0.5").results();
    ToDoubleFunction<String> paid = field -> results.get("archer-tardos").get(field).getAsDouble();
    assertThat(paid.applyAsDouble("liarProfitUnpaid"))
        .isGreaterThan(paid.applyAsDouble("honestProfitUnpaid"));
    assertThat(paid.applyAsDouble("liarProfitPaid"))
        .isLessThan(paid.applyAsDouble("honestProfitPaid"));
    assertThat(paid.applyAsDouble("meanSlowdown"))
        .isGreaterThan(paid.applyAsDouble("honestMeanSlowdown"));
    assertThat(results.get("optim").get("liarProfitPaid").isJsonNull()).isTrue();
    assertThat(results.get("optim").get("honestMeanSlowdown"))
        .isEqualTo(run(half).results().get("optim").get("meanSlowdown"));
  }

  @Test
  void aFilesMachinesReplaceTheBasesAndSurviveBeingSaved(@TempDir Path folder) throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("a.yaml"),
            "base: machines\nmachines:\n  big: {count: 2, capacity: [30, 30], zones: [x, y], optionalTags: [ssd]}\n");
    Config settings =
        Configs.load(file).with(List.of("machines.small.capacity=10,10", "machines.big.speed=3"));
    ClusterSpec cluster = Kinds.CLUSTER.experiment(settings).cluster();
    assertThat(cluster.machines()).extracting(Machine::speed).containsExactly(3.0, 3.0, 1.0);
    Path saved = Files.writeString(folder.resolve("b.yaml"), settings.toYaml());
    assertThat(Kinds.CLUSTER.experiment(Configs.load(saved)).cluster()).isEqualTo(cluster);
  }

  @Test
  void aJobFilesLabelsSteerPlacement(@TempDir Path folder) throws IOException {
    Path jobs =
        Files.writeString(
            folder.resolve("jobs.csv"),
            "jobset,arrival,duration,cpu,memory,tenant,app,instance,tags\n0,1,2,1,1,a,web,0,gpu\n0,1,2,1,1,b,,task,\n");
    Path schedule = folder.resolve("schedule.csv");
    Run run =
        run(
            "eval machines --set eval.baselines=diego --set machines.memory.requiredTags=gpu --workload",
            jobs.toString(),
            "--schedule",
            schedule.toString());
    assertThat(run.exit()).as(run.err()).isZero();
    assertThat(Files.readAllLines(schedule)).contains("diego,0,0,5,1,1,3", "diego,0,1,0,1,1,2");
    assertThat(run("eval machines --workload", jobs.toString()).err())
        .contains("line 2", "no machine admits", "gpu");
  }

  @Test
  void aPolicyLearnsOnEightMachinesAndRunsOnSixtyFour(@TempDir Path folder) {
    String shortEpisodes =
        " machines --format json --set workload.steps=30 --set eval.jobsets=5 --set eval.baselines=diego ";
    String policy = folder.resolve("run/best.policy").toString();
    Run trained =
        run(
            "train"
                + shortEpisodes
                + "--set train.iterations=60 --set train.batchJobs=100 --set train.validationJobs=1000 --out",
            folder.resolve("run").toString());
    Run scaled = run("eval" + shortEpisodes + "--set cluster.copies=8 --policy", policy);
    for (Run run : List.of(trained, scaled)) {
      assertThat(
              run.results()
                  .get(run.equals(trained) ? "run/best.policy" : policy)
                  .get("meanSlowdown")
                  .getAsDouble())
          .isLessThan(run.results().get("diego").get("meanSlowdown").getAsDouble());
    }
  }
}
