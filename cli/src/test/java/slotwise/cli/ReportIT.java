package slotwise.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.openqa.selenium.Keys;

/** Reports as a reader meets them, in headless Chromium. */
class ReportIT {
  private static final int DESKTOP = 1240;
  private static final int PHONE = 360;
  private static final String MARKUP = "</script><img src=x onerror=alert(1)>&amp;'";

  private static Browser browser;

  @TempDir Path folder;

  /** Started here and not before all tests, so that each one is counted as skipped without it. */
  @BeforeEach
  void startBrowser() {
    if (browser == null) {
      browser = new Browser();
    }
  }

  @AfterAll
  static void stopBrowser() {
    if (browser != null) {
      browser.close();
    }
  }

  @ParameterizedTest
  @CsvSource({
    "deeprm, meanSlowdown, 1, eval.jobsets=20",
    "deeprm-paper, meanSlowdown, 1, eval.jobsets=20",
    "machines, meanSlowdown, 1, eval.jobsets=1",
    "hpc-log, meanBoundedSlowdown, 1, eval.baselines=[easy]",
    "pipelines, missRate, 100, 'eval.baselines=[fifo,grandslam] eval.episodes=2'"
  })
  void everyEnvironmentShowsItsJsonsFiguresAndReplaysToTheEnd(
      String config, String score, int scale, String settings) {
    List<JsonObject> results =
        evaluate(
                (Object[])
                    (config + " --policy=" + config + " --set=" + settings.replace(" ", " --set="))
                        .split(" ", -1))
            .results();
    browser.open(page(), DESKTOP);

    assertThat(browser.texts("h2"))
        .containsExactly(
            "Verdict", "Ranking", "Curves", "Distributions", "Replay", "Settings and hardware");
    List<JsonObject> ranked =
        results.stream()
            .sorted(Comparator.comparingDouble(result -> result.get(score).getAsDouble()))
            .toList();
    assertThat(browser.texts(".ranking bdi"))
        .isEqualTo(ranked.stream().map(result -> result.get("policy").getAsString()).toList());
    List<String> labels = browser.texts(".ranking .label");
    for (int place = 0; place < ranked.size(); place++) {
      List<Double> shown = numbers(labels.get(place));
      assertThat(shown.get(0))
          .isCloseTo(scale * ranked.get(place).get(score).getAsDouble(), withinPercentage(0.05));
      assertThat(shown.get(0)).isBetween(shown.get(1), shown.get(2));
    }
    assertThat(browser.texts(".plot canvas"))
        .hasSameSizeAs(browser.texts("figure.lines"))
        .isNotEmpty();

    assertThat(sumsOfProbabilitiesAtEveryStep())
        .isNotEmpty()
        .allSatisfy(sum -> assertThat(sum).isBetween(90L, 105L));
    browser.assertQuiet();

    browser.open(page(), PHONE);
    assertThat((Long) browser.script("return document.documentElement.scrollWidth"))
        .isLessThanOrEqualTo(PHONE);
  }

  @Test
  void theReplayStepsAndPlaysByMouseAndKeyboard() {
    evaluate("deeprm", "--policy=deeprm", "--set=eval.jobsets=5", "--set=eval.baselines=[sjf]");
    browser.open(page(), DESKTOP);
    browser.button("Start").click();
    String first = browser.text(".panes");
    browser.button("Step").click();
    assertThat(step()).isEqualTo(2);
    assertThat(browser.text(".panes")).isNotEqualTo(first);
    browser
        .button("Step")
        .sendKeys(Keys.ENTER, Keys.ARROW_RIGHT, Keys.ARROW_RIGHT, Keys.ARROW_LEFT);
    browser.button("Back").click();
    assertThat(step()).isEqualTo(3);

    browser.find("input[type=range]").sendKeys(Keys.END);
    int last = step();
    browser.find("input[type=range]").sendKeys(Keys.ARROW_LEFT, Keys.ARROW_LEFT, Keys.ARROW_LEFT);
    assertThat(step()).isEqualTo(last - 3);
    browser.button("Play").click();
    browser.button("Play"); // It reads Pause until the end.
    assertThat(step()).isEqualTo(last);

    browser.button("Play").click();
    browser.button("Pause").click();
    assertThat(step()).isLessThan(last);
    browser.assertQuiet();
  }

  @Test
  void aReaderSeesALongJobHeldBackThatSjfStarts() throws IOException {
    Path schedule = folder.resolve("schedule.csv");
    evaluate(
        "deeprm",
        "--policy=deeprm",
        "--set=eval.jobsets=1",
        "--set=eval.baselines=[hold,sjf]",
        "--schedule",
        schedule);
    browser.open(page(), DESKTOP);

    assertThat(browser.texts(".pane h4 bdi")).containsExactly("deeprm", "sjf");
    Matcher said =
        Pattern.compile("Holds long job (\\d+).*starts at tick (\\d+); under sjf, at tick (\\d+)")
            .matcher(browser.text(".holding"));
    assertThat(said.find()).isTrue();
    String job = said.group(1);
    assertThat(Files.readString(schedule))
        .containsPattern("deeprm,[^,]+,%s,0,\\d+,%s,".formatted(job, said.group(2)))
        .containsPattern("sjf,[^,]+,%s,0,\\d+,%s,".formatted(job, said.group(3)));
    assertThat(browser.texts(".pane:first-child .slot.held b")).contains(job);
    assertThat(browser.texts(".pane:last-child .cluster .long")).contains(job);

    browser.button("Start").click();
    assertThat(browser.texts(".pane:first-child .held")).isEmpty();
    browser.button("Next held job").click();
    assertThat(browser.texts(".pane:first-child .held")).isNotEmpty();
    browser.find(".controls label:last-of-type select").sendKeys("hold");
    assertThat(browser.texts(".pane h4 bdi")).containsExactly("deeprm", "hold");
  }

  @Test
  void aRunsLearningCurveEndsAtItsLastValidationScore() throws IOException {
    Path run = folder.resolve("run");
    Cli.train("deeprm", run).succeeded();
    String lastRow = Files.readAllLines(run.resolve("metrics.csv")).get(6);
    browser.open(run.resolve("report.html"), DESKTOP);

    browser.find("#curves .plot").sendKeys(Keys.END);
    assertThat(browser.text("#curves .position")).isEqualTo("at iteration 6");
    assertThat(numbers(browser.text("#curves .legend button:nth-child(2) output")).get(0))
        .isCloseTo(
            Double.parseDouble(lastRow.substring(lastRow.lastIndexOf(',') + 1)),
            withinPercentage(0.05));
    browser.find("#curves .legend button:nth-child(1)").click();
    browser.find("#curves .legend button:nth-child(2)").click();
    assertThat(browser.texts("#curves [aria-pressed=false] bdi"))
        .containsExactly("training", "validation");
    browser.assertQuiet();
  }

  @Test
  void namesFromUsersFilesStayText() throws IOException {
    String resource = "<img src=y>";
    var jobs = new StringBuilder("jobset,job,tenant,arrival,duration,cpu," + resource + "\n");
    for (int job = 0; job < 12; job++) {
      jobs.append(
          "%s,%s%d,%s%d,%d,%d,6,2\n"
              .formatted(MARKUP, MARKUP, job, MARKUP, job % 2, 1 + job, job % 4 == 0 ? 12 : 2));
    }
    Path file = Files.writeString(folder.resolve("<img src=z>.csv"), jobs);
    Path rule = folder.resolve(MARKUP).resolve("SmallestArea.java");
    Files.createDirectories(rule.getParent());
    Files.copy(Path.of("../examples/SmallestArea.java"), rule);
    Path typed = Path.of("").toAbsolutePath().relativize(rule);
    evaluate(
        "deeprm",
        "--workload",
        file,
        "--policy",
        typed,
        "--set=cluster.resources=[cpu, " + resource + "]",
        "--set=eval.baselines=[sjf]");
    browser.open(page(), DESKTOP);
    browser.button("Start").click();

    assertThat(browser.texts("img")).isEmpty();
    assertThat(browser.text(".replay h3")).isEqualTo("Jobset " + MARKUP);
    assertThat(browser.texts(".slot b")).contains(MARKUP + 0);
    assertThat(browser.texts(".cluster .name")).contains(resource);
    assertThat(browser.texts("dd")).contains("<img src=z>.csv");
    for (String place : List.of(".ranking bdi", "tbody th", ".legend bdi", ".pane h4 bdi")) {
      assertThat(browser.texts(place)).as(place).contains(typed.toString());
    }
    browser.assertQuiet();
  }

  @Test
  void aMeasuredStagesNameStaysText() throws IOException {
    String stage = "<img src=x onerror=alert(1) <!--";
    Files.writeString(
        folder.resolve("times.csv"),
        "stage,batch,latency_ms\n%s,1,110\n%s,4,140\n%s,8,180\n".replace("%s", stage));
    Path config =
        Files.writeString(
            folder.resolve("named.yaml"),
            """
        base: pipelines
        pipeline: {measurements: times.csv}
        applications: {search: {paths: "%s", slaMs: 500}}
        workload: {arrivalRate: 200, requests: 300}
        eval: {episodes: 1, baselines: [greedy-drop, greedy]}
        """
                .formatted(stage));
    evaluate(config);
    browser.open(page(), DESKTOP);

    assertThat(browser.texts("img")).isEmpty();
    assertThat(browser.texts(".stage > bdi")).containsExactly(stage, stage);

    assertThat(browser.texts(".category")).containsOnly(stage, "search");
    assertThat(browser.text(".decision")).startsWith(stage);
    browser.assertQuiet();
  }

  @Test
  void aSweepsPageDrawsItsBands() {
    Path out = folder.resolve("sweep");
    Cli.run(
            "sweep",
            "deeprm",
            "--out",
            out,
            "--vary=workload.arrivalRate=0.3,0.7",
            "--seeds=2",
            "--set=train.iterations=2",
            "--set=train.validationJobs=300",
            "--set=eval.jobsets=10",
            "--set=eval.baselines=sjf")
        .succeeded();
    browser.open(out.resolve("report.html"), PHONE);

    assertThat(browser.texts(".plot canvas")).hasSameSizeAs(browser.texts("figure.lines"));
    browser.find("#curves .plot").sendKeys(Keys.END);
    assertThat(browser.text("#curves .position")).endsWith(" 0.7");
    List<Double> learned = numbers(browser.text("#curves .legend output"));
    assertThat(learned).hasSize(3);
    assertThat((Long) browser.script("return document.documentElement.scrollWidth"))
        .isLessThanOrEqualTo(PHONE);
    browser.assertQuiet();
  }

  private Cli evaluate(Object... arguments) {
    return Cli.run(
            Stream.concat(
                    Stream.of("eval", "--format=json", "--report", page()), Stream.of(arguments))
                .toArray())
        .succeeded();
  }

  private Path page() {
    return folder.resolve("report.html");
  }

  private static int step() {
    return Integer.parseInt(browser.text(".clock").replaceAll(".*step (\\d+) of.*", "$1"));
  }

  /** Steps through the whole replay, and adds up the lead's percentages wherever it shows some. */
  private static List<Long> sumsOfProbabilitiesAtEveryStep() {
    browser.button("Start").click();
    var sums =
        (List<?>)
            browser.script(
                """
                const sums = [];
                for (let step = 0; step <= document.querySelector("input").max; step++) {
                  const shown = [...document.querySelectorAll(".pane:first-child .chance span")];
                  if (shown.length) sums.push(shown.reduce((sum, one) => sum + parseInt(one.textContent), 0));
                  if (/undefined|NaN|null/.test(document.querySelector(".panes").innerHTML)) throw Error("Step " + step);
                  arguments[0].click();
                }
                return sums;
                """,
                browser.button("Step"));
    return sums.stream().map(Long.class::cast).toList();
  }

  private static List<Double> numbers(String text) {
    return Pattern.compile("[\\d.]+")
        .matcher(text.replace(",", ""))
        .results()
        .map(match -> Double.valueOf(match.group()))
        .toList();
  }
}
