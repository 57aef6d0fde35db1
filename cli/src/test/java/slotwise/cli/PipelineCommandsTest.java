package slotwise.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import slotwise.agent.file.PolicyFile;

class PipelineCommandsTest {
  private static final List<String> QUICK =
      List.of("--set=workload.requests=400", "--set=eval.episodes=5");

  private static final String BRANCHING =
      """
      base: pipelines
      pipeline: {measurements: latency.csv, noise: 0.1}
      stages:
        QA: {instances: 2}
      applications:
        ask:
          paths: [detect > QA > reply, detect > search > reply]
          slaMs: 400
          inputSize: large
          chance: {QA: 0.25}
          oneOf: QA | search
      eval: {baselines: [grandslam]}
      """;

  @TempDir Path folder;

  @Test
  void trainingLearnsAndThreadsChangeNothing() {
    List<JsonObject> results = train("one", "--threads=1", "--set=train.iterations=12").results();
    assertThat(missRate(results.get(0))).isLessThan(0.5 * missRate(results.get(1)));
    train("two", "--threads=2", "--set=train.iterations=12").succeeded();
    assertThat(weights("two")).isEqualTo(weights("one"));
  }

  @Test
  void aPausedRunOnAUsersFilesResumesExactly() throws IOException {
    String config = branching().toString();
    Path trace = trace();
    trainOn(config, "whole", "--workload", trace).succeeded();
    trainOn(config, "paused", "--workload", trace, "--time-limit=0.0001").succeeded();
    assertThat(weights("paused")).isNotEqualTo(weights("whole"));
    Cli.run("train", "--resume", folder.resolve("paused")).succeeded();
    assertThat(weights("paused")).isEqualTo(weights("whole"));
    assertThat(Cli.run("inspect", folder.resolve("whole/best.policy")).succeeded().out())
        .contains("pacedScorer", "latency.csv")
        .doesNotContain(folder.toString());

    Files.writeString(folder.resolve("latency.csv"), "QA,9,999,\n", StandardOpenOption.APPEND);
    Cli.run("train", "--resume", folder.resolve("paused")).refused("changed");
  }

  @Test
  void thePretrainedPolicyBeatsEveryBaselineAndOnlyPermittedDropsHappen() {
    List<JsonObject> results = eval("pipelines", "--policy=pipelines").results();
    assertThat(results).hasSize(16);
    assertThat(results.subList(1, 16))
        .allMatch(rule -> 0.85 * missRate(rule) > missRate(results.get(0)));
    assertThat(results.get(1).get("policy").getAsString()).isEqualTo("grandslam");
    assertThat(results.get(1).get("dropRate").getAsDouble()).isZero();
    assertThat(results.get(13).get("dropRate").getAsDouble()).isPositive();
    assertThat(eval("pipelines", "--policy=pipelines", "--set=pipeline.dropping=false").results())
        .allMatch(result -> result.get("dropRate").getAsDouble() == 0);
  }

  @Test
  void thePretrainedPolicyBeatsTheRulesOnSixInstancesWhereTheReleasedOneStillLoses() {
    Path released = Format1.FIXTURES.resolve("pipelines-bundled.policy");
    List<Object> command =
        new ArrayList<>(List.of("eval", "pipelines", "--policy=pipelines", "--policy", released));
    command.addAll(
        List.of("--set=eval.baselines=greedy-drop", "--set=eval.episodes=1", "--format=json"));
    command.add("--set=workload.arrivalRate=480");
    Stream.of("IMC", "AP", "NLU", "QA", "SL")
        .forEach(stage -> command.add("--set=stages." + stage + ".instances=6"));
    List<JsonObject> results = Cli.run(command.toArray()).results();
    assertThat(missRate(results.get(0))).isLessThan(0.5 * missRate(results.get(2)));
    assertThat(missRate(results.get(1))).isGreaterThan(missRate(results.get(2)));
  }

  @Test
  void theReleasedPolicyMissesWhatItDid() {
    Path released = Format1.FIXTURES.resolve("pipelines-bundled.policy");
    Cli run =
        Cli.run(
            "eval",
            "pipelines",
            "--policy",
            released,
            "--set=eval.baselines=greedy",
            "--format=json");
    assertThat(missRate(run.results().get(0))).isCloseTo(0.0013, within(0.00005));
  }

  @Test
  void theScheduleShowsBranchesMeasuredTimesAndTheSameMisses() throws IOException {
    Path schedule = folder.resolve("s.csv");
    JsonObject result =
        eval(
                branching(),
                "--schedule",
                schedule,
                "--set=pipeline.noise=0",
                "--set=workload.arrivalRate=40")
            .results()
            .get(0);
    List<String[]> rows =
        Files.readAllLines(schedule).stream().skip(1).map(line -> line.split(",", -1)).toList();
    Map<String, Long> visits =
        rows.stream().collect(Collectors.groupingBy(row -> row[8], Collectors.counting()));
    assertThat(visits).containsEntry("detect", 2000L).containsEntry("reply", 2000L);
    assertThat(visits.get("QA")).isBetween(430L, 570L).isEqualTo(2000 - visits.get("search"));
    assertThat(rows.get(0))
        .containsExactly("grandslam", "0", "0", "0", "0", "0", "30000", "ask", "detect", "inTime");
    long late =
        rows.stream()
            .filter(
                row ->
                    row[8].equals("reply")
                        && Long.parseLong(row[6]) - Long.parseLong(row[4]) > 400_000)
            .count();
    assertThat(
            result.getAsJsonObject("applications").getAsJsonObject("ask").get("misses").getAsLong())
        .isPositive()
        .isEqualTo(late);
    assertThat(missRate(result)).isEqualTo((double) late / 2000);
  }

  @Test
  void aTraceRunsAtItsOwnSpeedUnlessTheUserSetsARate() throws IOException {
    JsonObject own = eval("pipelines", "--workload", trace(), "--set=eval.baselines=greedy").json();
    assertThat(own.get("arrivalRate").getAsDouble()).isCloseTo(20, withinPercentage(1));
    assertThat(own.getAsJsonArray("results").get(0).getAsJsonObject().get("jobs").getAsInt())
        .isEqualTo(300);
    JsonObject set =
        eval(
                "pipelines",
                "--workload",
                trace(),
                "--set=eval.baselines=greedy",
                "--set=workload.arrivalRate=50",
                "--set=eval.part=all")
            .json();
    assertThat(set.get("arrivalRate").getAsDouble()).isCloseTo(50, within(1e-3));
    assertThat(
            Cli.run("inspect", trace(), "--config=pipelines", "--format=json")
                .json()
                .get("jobs")
                .getAsInt())
        .isEqualTo(600);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "applications.translation.paths=QA > TTS | the stage \"TTS\" is unknown",
        "stages.QAA.instances=2 | the stage \"QAA\" is unknown",
        "applications.translation.paths=QA > SL > NLU > QA | has a cycle: QA > SL > NLU > QA",
        "applications.translation.slaMs=700 | below the unloaded latency of translation: a lone request takes 712.33 ms",
        "applications.translation.chance.QA=0.5 | is a first stage",
        "applications.translation.sla=700 | unknown key",
        "applications.new.share=1 | applications.new.paths is missing",
        "applications.<b>.share=1 | must be up to 64 letters",
        "stages.QA.latency=5 | must be [ms for a batch"
      })
  void badPipelinesAreRefusedByName(String assignment, String message) {
    eval("pipelines", "--set", assignment).refused(message);
  }

  @Test
  void measurementsThatCannotBeFittedAreRefusedByName() throws IOException {
    Path config = branching();
    eval(config, "--set=applications.ask.inputSize=huge")
        .refused("Stage detect was measured at the input sizes small, large");
    Files.writeString(
        folder.resolve("latency.csv"), "rank,4,10,\nrank,4,11,\n", StandardOpenOption.APPEND);
    eval(config, "--set=applications.other.paths=rank", "--set=applications.other.slaMs=99")
        .refused("stage rank has too few points to fit");
  }

  @Test
  void theChancesOfAChoiceAreSharesOfAllItsRequests() throws IOException {
    Path schedule = folder.resolve("s.csv");
    eval(branching(), "--schedule", schedule, "--set=applications.ask.chance.search=0.75")
        .succeeded();
    assertThat(Files.readAllLines(schedule))
        .filteredOn(row -> row.contains(",search,"))
        .hasSizeBetween(1430, 1570);
    eval(branching(), "--set=applications.ask.chance.search=0.5").refused("add up to 0.75");
  }

  @Test
  void aRareSlowBranchMakesNobodyDropTheOtherRequests() throws IOException {
    Path config =
        Files.writeString(
            folder.resolve("rare.yaml"),
            """
        base: pipelines
        stages: {a: {latency: [10, 2]}, slow: {latency: [800, 1]}, c: {latency: [10, 1]}}
        applications: {x: {paths: [a > slow > c, a > c], slaMs: 835, chance: {slow: 0.02}}}
        workload: {arrivalRate: 200}
        eval: {baselines: [greedy-drop]}
        """);
    assertThat(eval(config, "--policy=pipelines").results())
        .allMatch(result -> missRate(result) < 0.04);
  }

  @Test
  void aRunsConfigIgnoresNoFileAndRescalesNone() throws IOException {
    train("run", "--set=train.iterations=0").succeeded();
    Path saved = folder.resolve("run/config.yaml");
    assertThat(eval(saved, "--workload", trace()).json().get("arrivalRate").getAsDouble())
        .isCloseTo(20, withinPercentage(1));
    branching();
    eval(saved, "--set=pipeline.measurements=" + folder.resolve("latency.csv"))
        .refused("the measurements have QA too");
  }

  @Test
  void aStagesNameMayBeInAnyLetterCase() {
    String greedy = "--set=eval.baselines=greedy";
    assertThat(eval("pipelines", greedy, "--set=stages.qa.latency=1,1").json())
        .isEqualTo(eval("pipelines", greedy, "--set=stages.QA.latency=1,1").json())
        .isNotEqualTo(eval("pipelines", greedy).json());
  }

  @Test
  void policiesAndRulesOfAnotherEnvironmentAreRefused() {
    eval("pipelines", "--policy=deeprm").refused("knows no pipelines");
    eval("pipelines", "--policy=../examples/SmallestArea.java").refused("Policy<PipelineState>");
    Cli.run("eval", "deeprm", "--policy=pipelines").refused("schedules no jobs");
    Cli.run("train", "deeprm", "--from=pipelines", "--out", folder.resolve("run"))
        .refused("schedules no jobs");
  }

  @Test
  void aUsersRuleRuns() {
    List<JsonObject> results =
        eval("pipelines", "--policy=../examples/LargestBatch.java", "--set=eval.baselines=greedy")
            .results();
    assertThat(missRate(results.get(0))).isPositive().isEqualTo(missRate(results.get(1)));
  }

  private Path branching() throws IOException {
    Files.writeString(
        folder.resolve("latency.csv"),
        """
        stage,batch,latency_ms,input_size
        detect,1,5,small
        detect,9,9,small
        detect,1,30,large
        detect,3,60,large
        QA,1,100,
        QA,2,120,
        search,1,20,
        search,2,30,
        reply,1,10,
        reply,2,11,
        """);
    return Files.writeString(folder.resolve("ask.yaml"), BRANCHING);
  }

  /** Bursts of 60 requests, 20 a second on average. */
  private Path trace() throws IOException {
    return Files.write(
        folder.resolve("trace.txt"),
        IntStream.range(0, 600)
            .mapToObj(
                i -> i == 599 || i == 300 ? "" + (i + 1) / 20 : "" + (i / 60 * 3 + i % 60 / 100.0))
            .toList());
  }

  private Cli train(String run, Object... more) {
    return trainOn("pipelines", run, more);
  }

  private Cli trainOn(String config, String run, Object... more) {
    Stream<Object> brief =
        Stream.of(
            "--out",
            folder.resolve(run),
            "--set=train.iterations=4",
            "--set=train.batchJobs=1000",
            "--set=train.validationRequests=800",
            "--set=eval.baselines=grandslam");
    return run("train", config, Stream.concat(brief, Stream.of(more)));
  }

  private static Cli eval(Object config, Object... more) {
    return run("eval", config, Stream.of(more));
  }

  private static Cli run(String command, Object config, Stream<Object> more) {
    List<Object> own = more.toList();
    Stream<String> sizes = own.contains("--workload") ? Stream.empty() : QUICK.stream();
    return Cli.run(
        Stream.of(Stream.of(command, config, "--format=json"), sizes, own.stream())
            .flatMap(words -> words)
            .toArray());
  }

  private String weights(String run) {
    return PolicyFile.read(folder.resolve(run).resolve("last.policy")).weightsSha256();
  }

  private static double missRate(JsonObject result) {
    return result.get("missRate").getAsDouble();
  }
}
