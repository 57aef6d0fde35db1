package slotwise.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StudyCommandTest {
  @TempDir static Path folder;
  private static Cli study;

  @BeforeAll
  static void runASmallStudy() {
    study = study("study", "--rates=0.7,0.2").succeeded();
  }

  @Test
  void itsFiguresAreThoseThatEvalGives() {
    Path policy = folder.resolve("study/recipe=deeprm-paper,rate=0.7,seed=1/best.policy");
    List<JsonObject> atLowLoad = eval(policy, "--set=workload.arrivalRate=0.2");
    assertThat(value("transfer:deeprm-paper", "rate 0.7", "0.2"))
        .isEqualTo(atLowLoad.get(0).get("meanSlowdown").getAsDouble());
    assertThat(value("slowdownByRate", "vcg", "0.2"))
        .isEqualTo(atLowLoad.get(2).get("meanSlowdown").getAsDouble());
    assertThat(value("objectives", "deeprm-paper for slowdown", "meanCompletionTime"))
        .isEqualTo(
            eval(policy, "--set=workload.arrivalRate=0.7")
                .get(0)
                .get("meanCompletionTime")
                .getAsDouble());
    assertThat(value("transfer:deeprm", "rate 0.7", "0.7"))
        .isEqualTo(value("slowdownByRate", "deeprm", "0.7"));
  }

  @Test
  void holdKeepsBackOnlyLongJobsAndSjfNone() {
    assertThat(value("percentHeldBack", "hold", "1")).isZero();
    assertThat(value("percentHeldBack", "hold", "15")).isBetween(50.0, 100.0);
    assertThat(value("percentHeldBack", "sjf", "15")).isZero();
    assertThat(value("slowdownByLength", "hold", "1"))
        .isLessThan(value("slowdownByLength", "sjf", "1"));
    assertThat(
            IntStream.of(1, 2, 3, 10, 11, 12, 13, 14, 15)
                .mapToDouble(length -> value("percentOfHolding", "hold", "" + length))
                .sum())
        .isCloseTo(100, within(1e-9));
  }

  @Test
  void theMixedPolicyIsNotTheOneForItsTestRate() {
    assertThat(value("transfer:deeprm", "mixed loads", "0.7"))
        .isNotEqualTo(value("transfer:deeprm", "rate 0.7", "0.7"));
  }

  @Test
  void aSecondRunTrainsNothingAndGivesTheSameReport() throws IOException {
    Path report = folder.resolve("study/report.html");
    String page = Files.readString(report);
    Files.delete(report);

    Cli again = study("study", "--rates=0.2,0.70");

    assertThat(again.err()).contains("0 of 8 runs are left");
    assertThat(again.json()).isEqualTo(study.json());
    assertThat(report).hasContent(page);
    assertThat(page).contains("Jobs held back", "Other loads").doesNotContain(folder.toString());
  }

  @Test
  void theVerdictTellsCountsFromRates() {
    assertThat(study.out())
        .containsPattern("loses to it at \\d of them")
        .containsPattern("wins at rates? 0\\.")
        .doesNotContainPattern(" at \\d+[.,]");
  }

  @Test
  void aRunKeptFromAStudyOfFewerRatesIsTestedAtTheNewOnes() throws IOException {
    Path tested = folder.resolve("study/recipe=deeprm,rate=0.7,seed=1/other-loads.json");
    Files.writeString(tested, "{\"meanSlowdownByRate\": {\"0.7\": 1}}");

    assertThat(study("study", "--rates=0.2,0.7").json()).isEqualTo(study.json());
  }

  @Test
  void failedRunsLeaveGapsInTheReport() {
    Cli failed = study("failed", "--rates=0.5", "--set=train.learningRate=1e30");

    assertThat(failed.exit()).isEqualTo(1);
    assertThat(folder.resolve("failed/report.html")).content().contains("runs failed");
  }

  @Test
  void withTwoSeedsAndNoRulesItClaimsNothingImpossible() {
    Cli bare = study("bare", "--rates=0.7", "--seeds=2", "--set=eval.baselines=[]");

    assertThat(bare.out()).contains("Trained on mixed loads").doesNotContain("best rule");
    assertThat(
            bare.results().stream()
                .filter(row -> row.get("figure").getAsString().startsWith("percent"))
                .map(row -> row.get("valueHigh"))
                .filter(high -> !high.isJsonNull())
                .mapToDouble(high -> high.getAsDouble())
                .max())
        .hasValue(100);
  }

  @Test
  void badInputIsRefused() {
    study("bad", "--rates=0.5,fast").refused("--rates", "fast");
    study("bad", "--set=objective=completionTime").refused("--set objective");
    study("bad", "--set=train.rollouts=1").refused("train.rollouts is 1");
    assertThat(folder.resolve("bad")).doesNotExist();
  }

  private static Cli study(String name, String... more) {
    return Cli.run(
        Stream.concat(
                Stream.of(
                    "study",
                    "--out=" + folder.resolve(name),
                    "--format=json",
                    "--set=train.iterations=2",
                    "--set=train.rollouts=2",
                    "--set=train.validationJobs=300",
                    "--set=eval.jobsets=30",
                    "--set=eval.baselines=sjf,vcg,hold"),
                Stream.of(more))
            .toArray());
  }

  private static List<JsonObject> eval(Path policy, String rate) {
    return Cli.run(
            "eval",
            "deeprm",
            "--policy",
            policy,
            rate,
            "--format=json",
            "--set=eval.jobsets=30",
            "--set=eval.baselines=sjf,vcg")
        .results();
  }

  private static double value(String figure, String policy, String column) {
    return study.results().stream()
        .filter(
            row ->
                Stream.of("figure", "policy", "column")
                    .map(key -> row.get(key).getAsString())
                    .toList()
                    .equals(List.of(figure, policy, column)))
        .findAny()
        .orElseThrow()
        .get("value")
        .getAsDouble();
  }
}
