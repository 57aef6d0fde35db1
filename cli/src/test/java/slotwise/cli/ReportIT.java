package slotwise.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static slotwise.cli.ShownStep.numbersIn;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import slotwise.env.cluster.Objective;

/** Reports as a reader meets them, in headless Chromium. */
class ReportIT {
  private static final int DESKTOP = 1240;
  private static final int PHONE = 360;
  private static final String MARKUP = "</script><img src=x onerror=alert(1)>&amp;'";

  private static final Map<String, Objective> OBJECTIVES =
      Map.of(
          "meanSlowdown",
          Objective.SLOWDOWN,
          "meanCompletionTime",
          Objective.COMPLETION_TIME,
          "meanBoundedSlowdown",
          Objective.BOUNDED_SLOWDOWN);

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
    "deeprm, meanSlowdown, 1, 'eval.jobsets=5 eval.baselines=[packer] workload.steps=300'",
    "machines, meanCompletionTime, 1, 'eval.jobsets=5 eval.baselines=[sjf-best-fit] workload.steps=40 cluster.copies=3 objective=completionTime'",
    "deeprm-paper, meanSlowdown, 1, 'eval.jobsets=20 eval.baselines=[tetris]'",
    "hpc-log, meanBoundedSlowdown, 1, eval.baselines=[easy]",
    "pipelines, missRate, 100, 'eval.baselines=[fifo,grandslam] eval.episodes=2'"
  })
  void everyEnvironmentShowsItsJsonsFiguresAndReplaysItsSchedule(
      String config, String score, int scale, String settings) throws IOException {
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
      List<Double> shown = numbersIn(labels.get(place));
      assertThat(shown.get(0))
          .isCloseTo(scale * ranked.get(place).get(score).getAsDouble(), withinPercentage(0.05));
      if (shown.size() > 1) {
        assertThat(shown.get(0)).isBetween(shown.get(1), shown.get(2));
      }
    }
    assertThat(browser.texts(".plot canvas"))
        .hasSameSizeAs(browser.texts("figure.lines"))
        .isNotEmpty();

    assertThat(browser.texts("h3")).doesNotHaveDuplicates();

    List<ShownStep> steps = ShownStep.all(browser);
    assertThat(
            steps.stream()
                .map(step -> step.panes().get(0))
                .filter(pane -> !pane.tally().get(0).contains("not shown"))
                .map(ShownStep.Pane::percentages)
                .filter(shown -> !shown.isEmpty()))
        .isNotEmpty()
        .allSatisfy(
            shown -> assertThat(shown.stream().mapToInt(one -> one).sum()).isBetween(90, 105));
    if (config.equals("pipelines")) {
      assertPipelinesAreAsScheduled(steps);
    } else {
      assertJobsAreAsScheduled(steps, OBJECTIVES.get(score));
    }
    browser.assertQuiet();

    browser.open(page(), PHONE);
    assertThat(browser.pageWidth()).isLessThanOrEqualTo(PHONE);
    assertNothingJumps();
  }

  @Test
  void aLeadsDropsAreReachedAndCountedAtOnce() throws IOException {
    evaluate(
        "pipelines",
        "--policy=greedy-drop",
        "--set=eval.baselines=[fifo]",
        "--set=eval.episodes=1",
        "--set=workload.requests=600",
        "--set=workload.arrivalRate=90");
    browser.open(page(), DESKTOP);
    assertThat(browser.text(".pane:first-child .decision")).contains(" drops ");

    List<Integer> drops = assertPipelinesAreAsScheduled(ShownStep.all(browser));

    assertThat(drops).hasSizeGreaterThan(2);
    assertThat(stepsReachedBy("Next drop"))
        .isEqualTo(drops.stream().filter(step -> step > 1).toList());
    browser.assertQuiet();
  }

  @Test
  void aLogsJobIsGivenWithItsEstimateItsRunTimeAndItsSize() throws IOException {
    Path log =
        Files.writeString(
            folder.resolve("log.csv"),
            "submit,runtime,estimate,cpu,memory,gpu\n"
                + IntStream.range(0, 20)
                    .mapToObj(
                        job ->
                            "%d,600,%s,1,1536,0.5\n".formatted(100 * job, job == 19 ? "" : "14400"))
                    .collect(Collectors.joining()));
    evaluate(
        "hpc-log",
        "--workload",
        log,
        "--set=cluster.resources=[cpu,memory,gpu]",
        "--set=cluster.capacity=[32,64G,1]",
        "--set=eval.baselines=[easy]");
    browser.open(page(), DESKTOP);

    assertThat(browser.find(".cluster .job").getDomAttribute("title"))
        .contains("estimated 4 h, runs 10 min, 1 CPU, 1.5 GiB of memory, 0.5 GPUs");
    assertThat(browser.texts(".slot.chosen .name")).endsWith("est.", "4 h");
    for (int step = 0;
        step < 30 && !browser.text(".decision").startsWith("Starts job 20");
        step++) {
      browser.button("Step").click();
    }
    assertThat(browser.find(".slot.chosen").getDomAttribute("title"))
        .contains("no estimate, runs 10 min");
    assertThat(browser.texts(".slot.chosen .name")).endsWith("runs", "10 min");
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
    browser.script("document.activeElement.blur()");
    browser.press(Keys.ARROW_LEFT);
    assertThat(step()).isEqualTo(last - 4);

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
    evaluate(
        "deeprm", "--policy=deeprm", "--set=eval.jobsets=1", "--set=eval.baselines=[hold,sjf]");
    browser.open(page(), DESKTOP);

    assertThat(browser.texts(".pane h4 bdi")).containsExactly("deeprm", "sjf");
    Matcher said =
        Pattern.compile("Holds long job (\\d+).*starts at tick (\\d+); under sjf, at tick (\\d+)")
            .matcher(browser.text(".holding"));
    assertThat(said.find()).isTrue();
    String job = said.group(1);
    assertThat(Files.readString(schedule()))
        .containsPattern("deeprm,[^,]+,%s,0,\\d+,%s,".formatted(job, said.group(2)))
        .containsPattern("sjf,[^,]+,%s,0,\\d+,%s,".formatted(job, said.group(3)));
    assertThat(browser.texts(".pane:first-child .slot.held b")).contains(job);
    assertThat(browser.texts(".pane:last-child .cluster .long")).contains(job);

    List<String> held = browser.texts(".jumps button");
    assertThat(held).hasSizeGreaterThan(2);
    for (String label : held) {
      browser.button(label).click();
      assertThat(browser.text(".holding"))
          .startsWith("Holds long " + label.replaceAll("\\(.*", ""));
    }

    List<ShownStep> steps = ShownStep.all(browser);
    assertThat(stepsReachedBy("Next hold"))
        .isEqualTo(
            IntStream.rangeClosed(1, steps.size())
                .filter(step -> steps.get(step - 1).panes().get(0).caption().startsWith("Holds"))
                .boxed()
                .toList());

    String tick = browser.text(".clock").replaceAll(" ·.*", "");
    String slots = browser.text(".slots");
    browser.find(".controls label:last-of-type select").sendKeys("hold");
    assertThat(browser.texts(".pane h4 bdi")).containsExactly("deeprm", "hold");
    assertThat(browser.text(".clock")).startsWith(tick + " ·");
    assertThat(browser.text(".slots")).isEqualTo(slots);
  }

  @Test
  void onlyALongDragZoomsAChartAndAButtonUndoesIt() {
    evaluate("deeprm", "--set=eval.jobsets=5", "--set=eval.baselines=[sjf]");
    browser.open(page(), DESKTOP);
    WebElement zoomOut = browser.find("#curves .zoom-out");

    browser.drag("#curves .u-over", 3);
    assertThat(zoomOut.isDisplayed()).isFalse();

    browser.drag("#curves .u-over", 100);
    assertThat(zoomOut.isDisplayed()).isTrue();

    zoomOut.click();
    assertThat(zoomOut.isDisplayed()).isFalse();
    browser.assertQuiet();
  }

  @Test
  void veryLongNamesLeaveRoomForTheFiguresOnAPhone() throws IOException {
    String name = "W".repeat(63);
    Path policy =
        Files.copy(
            Path.of("../models/pipelines.policy"), folder.resolve(name.repeat(3) + ".policy"));
    Path config =
        Files.writeString(
            folder.resolve(name + ".yaml"),
            """
            base: pipelines
            stages: {S%s: {latency: [100, 10], maxBatch: 8}}
            applications: {A%s: {paths: S%s, slaMs: 500}}
            workload: {arrivalRate: 60, requests: 200}
            eval: {episodes: 2, baselines: [greedy-drop, greedy]}
            """
                .replace("%s", name));
    evaluate(config, "--policy", policy);

    for (int width : List.of(DESKTOP, PHONE)) {
      browser.open(page(), width);
      assertThat(browser.pageWidth()).isLessThanOrEqualTo(width);
      assertRowNamesStayInSight();
    }
    assertThat(browser.texts("tbody th")).contains(name.repeat(3) + ".policy");
    assertNothingJumps();
    browser.assertQuiet();
  }

  @Test
  void aRunsLearningCurveEndsAtItsLastValidationScore() throws IOException {
    Path run = folder.resolve("run");
    Cli.train("deeprm", run).succeeded();
    String lastRow = Files.readAllLines(run.resolve("metrics.csv")).get(6);
    browser.open(run.resolve("report.html"), DESKTOP);

    browser.find("#curves .plot").sendKeys(Keys.END);
    assertThat(browser.text("#curves .position")).isEqualTo("at iteration 6");
    assertThat(numbersIn(browser.text("#curves .legend button:nth-child(2) output")).get(0))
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
  void aSweepsPageDrawsItsBandsAndExplainsItsTables() {
    sweep("--vary=workload.arrivalRate=0.3,0.7", "--seeds=2").succeeded();
    browser.open(sweepsPage(), PHONE);

    assertThat(browser.texts(".plot canvas")).hasSameSizeAs(browser.texts("figure.lines"));
    browser.find("#curves .plot").sendKeys(Keys.END);
    assertThat(browser.text("#curves .position")).endsWith(" 0.7");
    List<Double> learned = numbersIn(browser.text("#curves .legend output"));
    assertThat(learned).hasSize(3);
    assertThat(browser.texts("h3"))
        .doesNotHaveDuplicates()
        .contains("Distribution of slowdown on the test with workload.arrivalRate=0.3");
    assertThat(browser.texts("thead th"))
        .contains("p99 completion time", "longest wait")
        .noneMatch(heading -> heading.matches("[a-z0-9]+[A-Z]\\w*"));
    assertThat(browser.texts(".shades")).hasSameSizeAs(browser.texts(".heat"));
    assertThat(browser.pageWidth()).isLessThanOrEqualTo(PHONE);
    assertRowNamesStayInSight();
    browser.assertQuiet();
  }

  @Test
  void aSweepWithOneSeedClaimsNoIntervalAcrossSeeds() {
    sweep("--vary=train.rollouts=2,3", "--seeds=1").succeeded();
    browser.open(sweepsPage(), DESKTOP);

    assertThat(browser.text("#ranking figcaption")).contains("over the test's jobs");
    assertThat(browser.texts(".ranking li")).hasSize(3);
    assertThat(browser.texts(".heat small")).isEmpty();
    browser.find("#curves .plot").sendKeys(Keys.END);
    assertThat(numbersIn(browser.text("#curves .legend output"))).hasSize(1);
    assertThat(browser.text("main")).doesNotContain("NaN", "undefined");
    browser.assertQuiet();
  }

  @ParameterizedTest
  @CsvSource({"'1e30,0.01', 1 of 2 runs failed, 2", "1e30, 1 of 1 runs failed, 0"})
  void aSweepShowsNoFigureForARunThatFailed(String rates, String warning, int ranked) {
    assertThat(sweep("--vary=train.learningRate=" + rates, "--seeds=1").exit()).isEqualTo(1);
    browser.open(sweepsPage(), PHONE);

    assertThat(browser.text(".verdict")).contains(warning, "train.learningRate=1e30");
    assertThat(browser.texts(".ranking bdi"))
        .hasSize(ranked)
        .noneMatch(name -> name.contains("1e30"));
    assertThat(browser.texts(".plot canvas")).hasSameSizeAs(browser.texts("figure.lines"));
    assertThat(browser.text("main")).doesNotContain("NaN", "undefined");
    assertThat(browser.pageWidth()).isLessThanOrEqualTo(PHONE);
    browser.assertQuiet();
  }

  private Cli sweep(String varied, String seeds) {
    return Cli.run(
        "sweep",
        "deeprm",
        "--out",
        sweepsPage().getParent(),
        varied,
        seeds,
        "--set=train.iterations=2",
        "--set=train.batchJobs=200",
        "--set=train.validationJobs=300",
        "--set=eval.jobsets=10",
        "--set=eval.baselines=sjf");
  }

  private Path sweepsPage() {
    return folder.resolve("sweep/report.html");
  }

  private Path schedule() {
    return folder.resolve("schedule.csv");
  }

  private Cli evaluate(Object... arguments) {
    return Cli.run(
            Stream.concat(
                    Stream.of(
                        "eval", "--format=json", "--report", page(), "--schedule", schedule()),
                    Stream.of(arguments))
                .toArray())
        .succeeded();
  }

  private Path page() {
    return folder.resolve("report.html");
  }

  private static int step() {
    return Integer.parseInt(browser.text(".clock").replaceAll(".*step (\\d+) of.*", "$1"));
  }

  private void assertJobsAreAsScheduled(List<ShownStep> steps, Objective objective)
      throws IOException {
    JsonObject data = JsonParser.parseString(browser.text(".replay script")).getAsJsonObject();
    Matcher title = Pattern.compile("Jobset (\\d+)").matcher(browser.text(".replay h3"));
    var check =
        new JobReplayCheck(
            schedule(),
            title.find() ? title.group(1) : "0",
            data.get("origin").getAsLong(),
            objective);
    check.assertTrue(steps, 0, data.get("allMachines").getAsInt() == 1);
    check.assertTrue(steps, 1, data.get("allMachines").getAsInt() == 1);
  }

  /** Returns the steps at which the lead drops requests. */
  private List<Integer> assertPipelinesAreAsScheduled(List<ShownStep> steps) throws IOException {
    String[] episodeAndRequest =
        browser.text(".replay h3").substring("Episode ".length()).split("\\D+", -1);
    var slas =
        Map.of("image-query", 2_500_000L, "pose-sign", 2_000_000L, "translation", 2_000_000L);
    List<List<Integer>> drops = new ArrayList<>();
    for (ShownStep.Pane pane : steps.get(0).panes()) {
      drops.add(
          new PipelineReplayCheck(schedule(), pane.name(), episodeAndRequest[0], slas)
              .assertTrue(steps, drops.size(), episodeAndRequest[1]));
    }
    return drops.get(0);
  }

  /** Presses the button from the first step until it is disabled. */
  private static List<Integer> stepsReachedBy(String button) {
    browser.button("Start").click();
    var steps =
        (List<?>)
            browser.script(
                """
                const steps = [];
                while (!arguments[0].disabled && steps.length < 2000) {
                  arguments[0].click();
                  steps.push(document.querySelector("input").valueAsNumber + 1);
                }
                return steps;
                """,
                browser.button(button));
    return steps.stream().map(step -> ((Number) step).intValue()).toList();
  }

  /** The second pane keeps its place and its height, at 50 steps from all over the replay. */
  private static void assertNothingJumps() {
    Object places =
        browser.script(
            """
            const slider = document.querySelector("input");
            return Array.from({ length: 50 }, (_, index) => {
              slider.value = (slider.max * index) / 49;
              slider.dispatchEvent(new Event("input"));
              const { offsetTop, offsetHeight } = document.querySelector(".pane:last-child");
              return [offsetTop, offsetHeight];
            });
            """);
    assertThat(Set.copyOf((List<?>) places)).hasSize(1);
  }

  /**
   * Scrolled to its end, each table still shows its rows' names, and room for figures beside them.
   */
  private static void assertRowNamesStayInSight() {
    Object inSight =
        browser.script(
            """
            return [...document.querySelectorAll("tbody th")].map((name) => {
              const frame = name.closest(".scroller");
              frame.scrollLeft = frame.scrollWidth;
              const [own, around] = [name, frame].map((part) => part.getBoundingClientRect());
              return own.left >= around.left - 1 && around.right - own.right > 150;
            });
            """);
    assertThat(Set.copyOf((List<?>) inSight)).isEqualTo(Set.of(true));
  }
}
