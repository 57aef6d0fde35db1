package slotwise.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.FieldSource;
import slotwise.experiment.chart.Stretch;

/** What reports hold, read from the file without a browser. */
class ReportTest {
  private static final Pattern DATA =
      Pattern.compile("<script type=\"application/json\">(.*?)</script>");

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "deeprm, deeprm-paper, random, eval.jobsets=7",
    "deeprm, deeprm, hold, workload.steps=3000",
    "machines, machines, diego, eval.jobsets=1",
    "machines, coop, second-price, eval.jobsets=2",
    "hpc-log, hpc-log, easy, eval.part=test"
  })
  void theReplayIsTheEvaluatedSchedule(
      String config, String policy, String baseline, String setting) throws IOException {
    Path schedule = folder.resolve("schedule.csv");
    String page =
        report(
            config,
            "--policy",
            policy,
            "--set=eval.baselines=" + baseline,
            "--set",
            setting,
            "--schedule",
            schedule);
    Matcher title = Pattern.compile("<h3>Jobset ([^,<]+)").matcher(page);
    String jobset = title.find() ? title.group(1) : "0";
    Set<String> rows = new HashSet<>(Files.readAllLines(schedule));
    JsonObject replay = data(page, "sides");
    long origin = replay.get("origin").getAsLong();

    assertThat(objects(replay, "sides"))
        .extracting(side -> side.get("name").getAsString())
        .containsExactly(policy, baseline);
    for (JsonObject side : objects(replay, "sides")) {
      List<JsonObject> placing =
          objects(side, "frames").stream()
              .filter(frame -> frame.get("job").getAsInt() >= 0)
              .toList();
      assertThat(placing).hasSizeGreaterThan(20);
      for (JsonObject frame : placing) {
        JsonObject job =
            replay.getAsJsonObject("jobs").getAsJsonObject(frame.get("job").getAsString());
        JsonObject run =
            side.getAsJsonObject("runs").getAsJsonObject(frame.get("job").getAsString());
        assertThat(frame.get("time").getAsLong())
            .isBetween(job.get("arrival").getAsLong(), run.get("start").getAsLong());
        assertThat(
                "%s,%s,%s,%s,%d,%d,%d"
                    .formatted(
                        side.get("name").getAsString(),
                        jobset,
                        job.get("id").getAsString(),
                        run.get("machine"),
                        origin + job.get("arrival").getAsLong(),
                        origin + run.get("start").getAsLong(),
                        origin + run.get("finish").getAsLong()))
            .matches(rows::contains, "is a row of the schedule");
      }
    }
  }

  @Test
  void aPipelineReplaysBatchesAndDropsAreTheEvaluatedOnes() throws IOException {
    Path schedule = folder.resolve("schedule.csv");
    String page =
        report(
            "pipelines",
            "--policy=pipelines",
            "--set=eval.baselines=[greedy-drop]",
            "--set=eval.episodes=2",
            "--set=workload.arrivalRate=65",
            "--set=pipeline.noise=0.1",
            "--schedule",
            schedule);
    String episode =
        Pattern.compile("<h3>Episode (\\d+)")
            .matcher(page)
            .results()
            .findFirst()
            .orElseThrow()
            .group(1);
    // Requests by policy, stage, start and finish. A drop has no start.
    Map<String, Long> counts =
        Files.readAllLines(schedule).stream()
            .map(row -> row.split(",", -1))
            .filter(cells -> cells[1].equals(episode))
            .collect(
                Collectors.groupingBy(
                    cells -> String.join(",", cells[0], cells[8], cells[5], cells[6]),
                    Collectors.counting()));

    List<JsonObject> sides = objects(data(page, "sides"), "sides");
    assertThat(sides).hasSize(2);
    for (JsonObject side : sides) {
      Function<JsonObject, String> place =
          one ->
              side.get("name").getAsString()
                  + ","
                  + side.getAsJsonArray("stageNames")
                      .get(one.get("stage").getAsInt())
                      .getAsString();
      Map<String, Long> batches =
          side.getAsJsonObject("batches").asMap().values().stream()
              .map(JsonElement::getAsJsonObject)
              .collect(
                  Collectors.toMap(
                      batch ->
                          place.apply(batch) + "," + batch.get("start") + "," + batch.get("finish"),
                      batch -> batch.get("size").getAsLong()));
      Map<String, Long> drops =
          objects(side, "frames").stream()
              .filter(frame -> frame.get("dropped").getAsInt() > 0)
              .collect(
                  Collectors.toMap(
                      frame -> place.apply(frame) + ",," + frame.get("time"),
                      frame -> frame.get("dropped").getAsLong(),
                      Long::sum));
      assertThat(drops).isNotEmpty();
      assertThat(batches).hasSizeGreaterThan(20);
      assertThat(counts).containsAllEntriesOf(batches).containsAllEntriesOf(drops);
    }
  }

  @Test
  void aCostOfZeroStaysOnTheCurve() throws IOException {
    Path jobs =
        Files.writeString(
            folder.resolve("jobs.csv"),
            "jobset,arrival,duration,cpu,memory,weight\nx,1,1,9,1,0\nx,2,1,9,1,3\n");
    String page =
        report(
            "deeprm",
            "--workload",
            jobs,
            "--set=objective=weightedSlowdown",
            "--set=eval.baselines=fcfs");

    assertThat(objects(data(page, "ticks since the start"), "lines").get(0).getAsJsonArray("y"))
        .map(JsonElement::getAsDouble)
        .containsExactly(0.0, 3.0);
  }

  @Test
  void theDistributionsAndTheReplaysTotalsFollowFromAHandWorkedSchedule() throws IOException {
    // fcfs runs a, b, c with slowdowns of 1, 11 and 6.5. sjf runs b, c, a with 1, 1.5 and 1.3.
    Path jobs =
        Files.writeString(
            folder.resolve("jobs.csv"),
            "jobset,job,arrival,duration,cpu,memory\nx,a,1,10,9,1\nx,b,1,1,9,1\nx,c,1,2,9,1\n");
    String page = report("deeprm", "--workload", jobs, "--set=eval.baselines=[fcfs,sjf]");

    assertThat(page)
        .contains(
            "No clear difference between sjf and the best other rule, fcfs",
            "The mean slowdown is 1.267 under sjf, 6.167 under fcfs.",
            "title=\"fcfs: 6.500\"",
            "title=\"sjf: 1.300\"");
    JsonObject fcfs = objects(data(page, "% of jobs"), "lines").get(1);
    List<Double> slowdowns =
        fcfs.getAsJsonArray("x").asList().stream().map(JsonElement::getAsDouble).toList();
    assertThat(
            Stream.of(1.0, 6.0, 7.0, 10.0, 11.0)
                .map(
                    at ->
                        Math.round(
                            fcfs.getAsJsonArray("y").get(slowdowns.indexOf(at)).getAsDouble())))
        .containsExactly(33L, 33L, 67L, 67L, 100L);
    assertThat(objects(data(page, "sides"), "sides"))
        .extracting(
            side ->
                side.getAsJsonArray("costs").asList().stream()
                    .reduce((earlier, later) -> later)
                    .orElseThrow()
                    .getAsDouble())
        .containsExactly(3.8, 18.5);
  }

  @Test
  void theReplayedStretchHasTheMedianGainOfThoseThatDiffer() {
    double[] gains = {9, 0, -1, 0, 2, 0};
    assertThat(Stretch.typical(new int[] {5, 5, 5, 5, 5, 5}, stretch -> gains[stretch.episode()]))
        .isEqualTo(new Stretch(4, 0, 5));
    assertThat(Stretch.typical(new int[] {0, 400}, stretch -> 0)).isEqualTo(new Stretch(1, 0, 133));
  }

  @ParameterizedTest
  @FieldSource("slotwise.agent.rules.Rules#NAMES")
  void everyRuleActsInItsReplayAsItDidAfterOtherEpisodes(String rule) throws IOException {
    assertThat(
            report(
                "deeprm",
                "--threads=1",
                "--policy",
                rule,
                "--set=eval.baselines=packer",
                "--set=eval.jobsets=40",
                "--set=cluster.copies=3",
                "--set=workload.load=0.4"))
        .contains("\"sides\"");
  }

  @Test
  void aRuleThatCannotBeRepeatedGetsNoReplay() throws IOException {
    Path rule =
        Files.writeString(
            folder.resolve("Fickle.java"),
            """
            public final class Fickle implements slotwise.agent.Policy<slotwise.env.cluster.ClusterState> {
              static int episodes;
              public void beginEpisode() { episodes++; }
              public int choose(slotwise.env.cluster.ClusterState state, java.util.random.RandomGenerator random) {
                return state.now() < 5 * episodes ? -1 : 0;
              }
            }
            """);
    assertThat(
            report("deeprm", "--policy", rule, "--set=eval.jobsets=1", "--set=eval.baselines=sjf"))
        .contains("There is no replay, because Fickle.java acted differently")
        .doesNotContain("\"sides\"");
  }

  @Test
  void aReportNamesNoFolder() throws IOException {
    Path home = Files.createDirectories(folder.resolve("alice-home"));
    Path jobs = Files.copy(Path.of("../examples/jobs.csv"), home.resolve("my-jobs.csv"));
    Cli.train("deeprm", home.resolve("one"), "--workload", jobs).succeeded();
    Path other =
        Files.copy(
            home.resolve("one/best.policy"),
            Files.createDirectory(home.resolve("two")).resolve("best.policy"));

    assertThat(Files.readString(home.resolve("one/report.html")))
        .contains("<bdi>one/best.policy</bdi>", "my-jobs.csv")
        .doesNotContain("alice-home");
    assertThat(
            report(
                home.resolve("one/config.yaml"),
                "--workload",
                jobs,
                "--policy",
                home.resolve("one/best.policy"),
                "--policy",
                other))
        .contains("<bdi>one/best.policy</bdi>", "<bdi>two/best.policy</bdi>")
        .doesNotContain("alice-home");
  }

  @Test
  void aResumedFormat1RunGetsAReportOfAllItsIterations() throws IOException {
    for (String file : List.of("config.yaml", "metrics.csv", "run.checkpoint")) {
      Files.copy(Path.of("src/test/resources/format-1", file), folder.resolve(file));
    }
    Cli.run("train", "--resume", folder).succeeded();
    JsonObject training =
        objects(data(Files.readString(folder.resolve("report.html")), "iteration"), "lines").get(0);
    assertThat(training.getAsJsonArray("y")).hasSize(40);
    assertThat(training.getAsJsonArray("y").get(0).getAsDouble()).isEqualTo(8.933263);
  }

  @Test
  void aThousandMachinesMakeASmallPage() throws IOException {
    assertThat(
            report(
                "machines",
                "--set=cluster.copies=125",
                "--set=workload.steps=12",
                "--set=eval.jobsets=1",
                "--set=eval.baselines=[sjf-best-fit,sjf-fastest]"))
        .contains("\"allMachines\":1000")
        .hasSizeLessThan(1_000_000);
  }

  @Test
  void aReportReplacesNoOtherKindOfFile() throws IOException {
    Path config = Files.writeString(folder.resolve("my.yaml"), "base: deeprm\n");
    Cli.run("eval", config, "--report", config).refused("--report", "Name another .html file");
    Cli.run("eval", config, "--report", folder.resolve("absent/r.html"))
        .refused("--report", "a folder that exists");
    Cli.run("eval", config, "--report", folder.resolve("r"), "--schedule", folder.resolve("r"))
        .refused("Name two files");
    assertThat(config).hasContent("base: deeprm\n");
  }

  @Test
  void aPageThatCannotBeWrittenDoesNotCostARunItsResults() throws IOException {
    Path run = folder.resolve("run");
    String results = Cli.train("deeprm", run).succeeded().out();
    Files.delete(run.resolve("report.html"));
    Files.createDirectories(run.resolve("report.html/in-the-way"));

    Cli resumed = Cli.run("train", "--resume", run, "--format=json");
    assertThat(resumed.out()).isEqualTo(results);
    assertThat(resumed.err()).contains("Could not write", "report.html");
    assertThat(resumed.exit()).isEqualTo(1);
  }

  @Test
  void rulesWithTheSameScoreTie() throws IOException {
    Path job =
        Files.writeString(
            folder.resolve("job.csv"), "jobset,job,arrival,duration,cpu,memory\nx,a,1,3,2,1\n");
    assertThat(report("deeprm", "--workload", job, "--set=eval.baselines=[fcfs,sjf,packer]"))
        .contains(
            "No clear difference between fcfs and the best other rule, sjf", "1 job in 1 jobset.");
  }

  @Test
  void aVerdictOnPipelinesSpeaksOfRequests() throws IOException {
    assertThat(
            report(
                "pipelines",
                "--policy=pipelines",
                "--set=eval.baselines=greedy",
                "--set=eval.episodes=1",
                "--set=workload.requests=20"))
        .contains(
            "No clear difference between pipelines and the best baseline, greedy: the miss rate is");
  }

  private String report(Object... arguments) throws IOException {
    Path page = folder.resolve("page.html");
    Cli.run(Stream.concat(Stream.of("eval", "--report", page), Stream.of(arguments)).toArray())
        .succeeded();
    return Files.readString(page);
  }

  /** The first chart's or replay's data that has this string. */
  private static JsonObject data(String page, String string) {
    return DATA.matcher(page)
        .results()
        .map(match -> match.group(1))
        .filter(json -> json.contains('"' + string + '"'))
        .map(json -> JsonParser.parseString(json).getAsJsonObject())
        .findFirst()
        .orElseThrow();
  }

  private static List<JsonObject> objects(JsonObject parent, String key) {
    return parent.getAsJsonArray(key).asList().stream().map(JsonElement::getAsJsonObject).toList();
  }
}
