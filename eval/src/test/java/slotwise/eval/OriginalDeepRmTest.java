package slotwise.eval;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import slotwise.agent.rules.diego.DiegoOptions;
import slotwise.env.Environment;
import slotwise.env.cluster.ClusterSimulator;
import slotwise.env.cluster.ClusterSpec;
import slotwise.env.cluster.ImageLayout;
import slotwise.env.cluster.Objective;
import slotwise.env.cluster.Paper;
import slotwise.env.cluster.Schedule;
import slotwise.env.workload.JobFile;
import slotwise.env.workload.Jobset;
import slotwise.eval.cluster.ClusterTestbed;
import slotwise.eval.jobs.JobMetrics;

/**
 * Compares with what the original DeepRM computed: a bundled sample, and the full set if present.
 */
class OriginalDeepRmTest {
  private static final Path SAMPLE = Path.of("src/test/resources/deeprm");
  private static final Path FULL = Path.of("../../shared/data/deeprm");
  private static final ClusterSpec CLUSTER = ClusterSpec.paper();
  private static final ClusterTestbed TESTBED = new ClusterTestbed(CLUSTER, Objective.SLOWDOWN);

  static Stream<Arguments> startFiles() {
    return Stream.of(SAMPLE, FULL)
        .flatMap(folder -> Stream.of("0.3", "0.7", "1.0").map(rate -> Arguments.of(folder, rate)));
  }

  static Stream<Arguments> replays() {
    return Stream.concat(
        Stream.of(Arguments.of(SAMPLE, 0)),
        IntStream.range(0, 5).mapToObj(k -> Arguments.of(FULL, k)));
  }

  @ParameterizedTest
  @MethodSource("startFiles")
  void sjfAndPackerGiveEveryStartTime(Path folder, String rate) throws IOException {
    List<Jobset> jobsets = jobsets(folder, rate);
    List<Map<String, Double>> expected = rows(folder.resolve("starts-rate" + rate + ".csv"));
    for (String rule : List.of("sjf", "packer")) {
      List<Long> starts = new ArrayList<>();
      for (Schedule schedule : schedule(rule, jobsets)) {
        IntStream.range(0, schedule.jobs().size()).forEach(job -> starts.add(schedule.start(job)));
      }
      assertThat(starts)
          .as(rule)
          .isEqualTo(expected.stream().map(row -> row.get(rule).longValue()).toList());
    }
  }

  @ParameterizedTest
  @CsvSource({
    "sjf, 4.925205675684, 16.105415580655, 1e-9",
    "packer, 12.423624430401, 26.688676513177, 1e-9",
    "random, 9.155, 24.417, 0.5"
  })
  void meansAreNotRoundedAndCountEveryJob(
      String rule, double slowdown, double completion, double tolerance) {
    JobMetrics metrics = JobMetrics.of(schedule(rule, jobsets(FULL, "0.7")), CLUSTER);
    assertThat(metrics.jobs()).isEqualTo(3453);
    assertThat(metrics.meanSlowdown()).isCloseTo(slowdown, within(tolerance));
    assertThat(metrics.meanCompletionTime()).isCloseTo(completion, within(tolerance));
  }

  @ParameterizedTest
  @MethodSource("replays")
  void replayMatchesStepByStep(Path folder, int jobset) throws IOException {
    // The original never forces a start.
    var patient =
        new ClusterSpec(CLUSTER.resources(), CLUSTER.machines(), 10, 60, 20, Integer.MAX_VALUE);
    var simulator = new ClusterSimulator(patient, Objective.SLOWDOWN);
    simulator.reset(jobsets(folder, "0.7").get(jobset));
    List<Map<String, Double>> steps = rows(folder.resolve("replay-" + jobset + ".csv"));
    for (Map<String, Double> step : steps) {
      int action = step.get("action").intValue();
      double reward = simulator.step(action == CLUSTER.slots() ? Environment.MOVE_ON : action);
      float[] image = Paper.pixelsOf(ImageLayout.of(CLUSTER, false), simulator.state());
      Map<String, Double> actual =
          Map.of(
              "time", (double) simulator.now(),
              "reward_exact", reward,
              "cluster_cpu", sum(image, 0, 10),
              "slots_cpu", sum(image, 10, 110),
              "cluster_memory", sum(image, 110, 120),
              "slots_memory", sum(image, 120, 220),
              "backlog", sum(image, 220, 223),
              "since_arrival", sum(image, 223, 224) / 20,
              "done", simulator.done() ? 1.0 : 0.0);
      actual.forEach(
          (column, value) ->
              assertThat(value)
                  .as("%s at step %s", column, step.get("step"))
                  .isCloseTo(
                      step.get(column), within(column.equals("since_arrival") ? 1e-6 : 1e-9)));
    }
    Schedule schedule = simulator.schedule();
    assertThat(steps)
        .filteredOn(step -> step.get("placed_job") >= 0)
        .hasSize(schedule.jobs().size())
        .allSatisfy(
            step ->
                assertThat(schedule.start(step.get("placed_job").intValue()))
                    .isEqualTo(step.get("placed_start").longValue()));
  }

  private static List<Jobset> jobsets(Path folder, String rate) {
    assumeTrue(
        folder.equals(SAMPLE) || Files.isDirectory(folder),
        "The full reference data is not at " + folder);
    return JobFile.read(folder.resolve("jobsets-rate" + rate + ".csv"), CLUSTER).jobsets();
  }

  private static List<Schedule> schedule(String rule, List<Jobset> jobsets) {
    try (var workers = new Workers(2)) {
      var evaluator = new Evaluator<>(TESTBED, workers);
      return evaluator.schedule(
          TESTBED.tunedRule(rule, List.of(), DiegoOptions.DEFAULT, workers).policies(), jobsets);
    }
  }

  private static double sum(float[] image, int fromColumn, int toColumn) {
    return IntStream.range(0, image.length)
        .filter(cell -> cell % 224 >= fromColumn && cell % 224 < toColumn)
        .mapToDouble(cell -> image[cell])
        .sum();
  }

  private static List<Map<String, Double>> rows(Path file) throws IOException {
    List<String[]> lines =
        Files.readAllLines(file).stream().map(line -> line.split(",", -1)).toList();
    String[] header = lines.get(0);
    return lines.stream()
        .skip(1)
        .map(
            cells ->
                IntStream.range(0, header.length)
                    .boxed()
                    .collect(Collectors.toMap(i -> header[i], i -> Double.valueOf(cells[i]))))
        .toList();
  }
}
