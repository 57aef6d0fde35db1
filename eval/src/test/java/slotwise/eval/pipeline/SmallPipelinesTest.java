package slotwise.eval.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalInt;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import slotwise.agent.Policy;
import slotwise.agent.rules.pipeline.PipelineRules;
import slotwise.agent.rules.pipeline.SlackRule;
import slotwise.env.observe.Observations;
import slotwise.env.observe.Observer;
import slotwise.env.pipeline.Application;
import slotwise.env.pipeline.Application.Step;
import slotwise.env.pipeline.BatchSchedule;
import slotwise.env.pipeline.Dispatch;
import slotwise.env.pipeline.Due;
import slotwise.env.pipeline.Latency;
import slotwise.env.pipeline.PacedLayout;
import slotwise.env.pipeline.PipelineSimulator;
import slotwise.env.pipeline.PipelineSpec;
import slotwise.env.pipeline.PipelineState;
import slotwise.env.pipeline.Requests;
import slotwise.env.pipeline.Stage;
import slotwise.eval.Evaluator;
import slotwise.eval.Workers;

/** Cases that can be worked by hand. Times are in milliseconds. */
class SmallPipelinesTest {
  private static final Latency A = Latency.line(10, 10);
  private static final Latency B = Latency.line(20, 40);

  /** X is A then B with an SLA of 180, and Y is A alone with 100. */
  private static final PipelineSpec WORKED =
      spec(
          List.of(new Stage("A", 1, 64), new Stage("B", 1, 64)),
          application("X", 180, new Step(0, A, 0, 1, 0), new Step(1, B, 1, 1, 0)),
          application("Y", 100, new Step(0, A, 0, 1, 0)));

  private static final SlackRule GRANDSLAM =
      new SlackRule(Due.PROPORTIONAL, Due.PROPORTIONAL, OptionalInt.empty(), true, false);

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "grandslam | A XXX 0-40, A YYY 40-80, B XXX 40-180 | 0",
        "unforwarded | A XXX 0-40, A YYY 40-80, B XX 40-140, B X 140-200 | 1",
        "ed-dyn | A XXXYYY 0-70, B XX 70-170, B X 170-230 | 1",
        "edf-dyn | A YYYXXX 0-70, B XX 70-170, B X 170-230 | 1",
        "edf-30 | A YYYXXX 0-70, B XXX 70-210 | 3",
        "fifo-shared | A X 0-20, A X 20-40, A X 40-60, A Y 60-80, A Y 80-100, A Y 100-120, B X 20-80, B X 80-140, B X 140-200 | 2",
        "fifo | X/A X 0-20, X/A X 20-40, X/A X 40-60, X/B X 20-80, X/B X 80-140, X/B X 140-200, Y/A Y 0-20, Y/A Y 20-40, Y/A Y 40-60 | 1"
      })
  void theWorkedExampleHolds(String rule, String batches, int misses) {
    Due unforwarded = SlackRule.budgets(true, false);
    Policy<PipelineState> policy =
        rule.equals("unforwarded")
            ? new SlackRule(unforwarded, unforwarded, OptionalInt.empty(), true, false)
            : rule(rule, WORKED);
    BatchSchedule schedule = play(WORKED, policy, "X0 X0 X0 Y0 Y0 Y0");
    assertThat(batches(schedule)).isEqualTo(batches);
    assertThat(IntStream.range(0, 6).filter(schedule::missed)).hasSize(misses);
  }

  @Test
  void pacingKeepsInstancesFromStartingTogether() {
    PipelineSpec two =
        spec(
            List.of(new Stage("A", 2, 8)),
            application("X", 150, new Step(0, Latency.line(100, 0), 0, 1, 0)));
    assertThat(batches(play(two, rule("greedy", two), "X0 X10 X20")))
        .isEqualTo("A X 0-100, A X 10-110, A X 100-200");
    // The headway is 50, and the rule's first setting waits for 0.8 of it.
    assertThat(batches(play(two, rule("paced", two), "X0 X10 X20")))
        .isEqualTo("A X 0-100, A XX 40-140");
  }

  @Test
  void anOverdueRequestThatMayNotBeDroppedLeavesOnlyTheLargestBatch() {
    var spec =
        new PipelineSpec(
            List.of(new Stage("A", 1, 8)),
            List.of(application("X", 150, new Step(0, Latency.line(200, 1), 0, 1, 0))),
            false,
            1,
            0,
            1);
    Observer<PipelineState> observer = new PacedLayout().newObserver();
    List<String> offers = new ArrayList<>();
    Policy<PipelineState> watching =
        (state, random) -> {
          var rows = new Observations();
          observer.observe(state, rows);
          offers.add(rows.scores() == 1 ? Dispatch.describe(rows.actions()[0]) : "a choice");
          return Dispatch.run(state.stage().largestBatch(0));
        };
    play(spec, watching, "X0 X10 X20 X190");
    assertThat(offers).containsExactly("a choice", "run 3");
  }

  @Test
  void eachOfGrandslamsSwitchesChangesItsSchedule() {
    String arrivals = "Y0 Y1 X2 X2 X2";
    OptionalInt dynamic = OptionalInt.empty();
    Due due = Due.PROPORTIONAL;
    // At 20 the first X has 27 of its 45 left, which is enough for a batch of one.
    assertThat(batches(play(WORKED, GRANDSLAM, arrivals)))
        .startsWith("A Y 0-20, A X 20-40, A XXY 40-80");
    assertThat(batches(play(WORKED, new SlackRule(due, due, dynamic, false, false), arrivals)))
        .startsWith("A Y 0-20, A XXX 20-60");
    assertThat(batches(play(WORKED, new SlackRule(Due.ENTRY, due, dynamic, true, false), arrivals)))
        .startsWith("A Y 0-20, A YXXX 20-70");
    assertThat(
            batches(
                play(WORKED, new SlackRule(due, due, OptionalInt.of(2), true, false), arrivals)))
        .startsWith("A Y 0-20, A XX 20-50, A XY 50-80");
    assertThat(batches(play(WORKED, new SlackRule(due, due, dynamic, true, true), arrivals)))
        .startsWith("A Y 0-20, A X 20-40, A X 40-60");
  }

  /** A leads to B and C, which both lead to D. B takes 60, and the others 20. */
  private static PipelineSpec diamond(double chanceOfB) {
    return spec(
        Stream.of("A", "B", "C", "D").map(name -> new Stage(name, 1, 8)).toList(),
        application(
            "X",
            200,
            new Step(0, A, 0, 1, 0),
            new Step(1, B, 1, chanceOfB, 0),
            new Step(2, A, 1, 1, 0),
            new Step(3, A, 6, 1, 0)));
  }

  @Test
  void aJoinWaitsForEveryBranchTakenAndNoOther() {
    assertThat(batches(play(diamond(1), GRANDSLAM, "X0")))
        .isEqualTo("A X 0-20, B X 20-80, C X 20-40, D X 80-100");
    assertThat(batches(play(diamond(0), GRANDSLAM, "X0")))
        .isEqualTo("A X 0-20, C X 20-40, D X 40-60");
  }

  @Test
  void slackFollowsTheCriticalPath() {
    assertThat(new PipelineSimulator(diamond(0.5)).state().stages())
        .extracting(stage -> stage.lanes().get(0).offset(Due.PROPORTIONAL) / 1000)
        .containsExactly(40L, 160L, 160L, 200L);
  }

  @Test
  void instancesShareAQueueAndMixedSizesTakeTheirMean() {
    PipelineSpec spec =
        spec(
            List.of(new Stage("A", 2, 2)),
            application("X", 500, new Step(0, A, 0, 1, 0)),
            application("Y", 500, new Step(0, B, 0, 1, 0)));
    assertThat(batches(play(spec, rule("greedy", spec), "X0 Y0 X0 X0 X0")))
        .isEqualTo("A XY 0-65, A XX 0-30, A X 30-50");
  }

  private static final PipelineSpec ONE_STAGE =
      spec(List.of(new Stage("A", 1, 64)), application("X", 100, new Step(0, A, 0, 1, 0)));

  @Test
  void earlyDroppingLeavesABatchThatIsInTime() {
    BatchSchedule schedule = play(ONE_STAGE, rule("greedy-drop", ONE_STAGE), "X0 ".repeat(12));
    assertThat(batches(schedule)).isEqualTo("A XXXXXXXXX 0-100");
    assertThat(IntStream.range(0, 12).filter(schedule::missed)).containsExactly(0, 1, 2);
  }

  @Test
  void deferredDispatchWaitsUntilOneMoreWouldBeLate() {
    assertThat(batches(play(ONE_STAGE, rule("deferred", ONE_STAGE), "X0 X30")))
        .isEqualTo("A XX 60-90");
  }

  @Test
  void clippersCapFallsWhenBatchesOverrunItsTarget() {
    var slow = new PipelineSpec(ONE_STAGE.stages(), ONE_STAGE.applications(), false, 2, 0, 1);
    assertThat(play(slow, rule("clipper", slow), "X0 ".repeat(48)).batches())
        .extracting(batch -> batch.to() - batch.from())
        .containsExactly(9, 8, 7, 6, 5, 4, 5, 4);
  }

  @Test
  void noiseHasTheStatedMeanAndSpread() {
    var noisy = new PipelineSpec(ONE_STAGE.stages(), ONE_STAGE.applications(), false, 1.5, 0.2, 1);
    double[] times =
        play(noisy, rule("fifo-shared", noisy), "X0 ".repeat(4000)).batches().stream()
            .mapToDouble(batch -> (double) (batch.finish() - batch.start()) / 1000)
            .toArray();
    assertThat(DoubleStream.of(times).average().orElseThrow()).isCloseTo(30, within(0.4));
    assertThat(
            Math.sqrt(
                DoubleStream.of(times).map(ms -> (ms - 30) * (ms - 30)).average().orElseThrow()))
        .isCloseTo(6, within(0.4));
  }

  @Test
  void theHighestLoadOfEvenArrivalsIsTheStagesRate() {
    long[] arrivals = LongStream.range(0, 2000).map(i -> i * 300_000).toArray();
    var requests =
        Requests.draw(ONE_STAGE.applications(), 0, arrivals, r -> 0, new SplittableRandom(0));
    assertThat(
            LoadLimit.of(ONE_STAGE, rule("fifo-shared", ONE_STAGE), List.of(requests))
                .orElseThrow())
        .isBetween(49.0, 50.2);
  }

  @Test
  void aFewRequestsAreNotMistakenForALoad() {
    // Four requests meet the SLA however fast they come.
    assertThat(
            LoadLimit.of(
                    ONE_STAGE,
                    rule("fifo-shared", ONE_STAGE),
                    List.of(requests(ONE_STAGE, "X0 X50 X100 X150")))
                .orElseThrow())
        .isBetween(49.0, 53.0);
  }

  @Test
  void theCheckFindsARequestThatHasNotEnded() {
    var simulator = new PipelineSimulator(WORKED);
    simulator.reset(requests(WORKED, "X0 X0"));
    simulator.step(Dispatch.run(1));
    assertThat(BatchCheck.firstFault(simulator.schedule())).isPresent();
  }

  private static Policy<PipelineState> rule(String name, PipelineSpec spec) {
    return PipelineRules.variants(name, spec, new PipelineRules.Options(GRANDSLAM, true))
        .get(0)
        .policies()
        .get();
  }

  private static PipelineSpec spec(List<Stage> stages, Application... applications) {
    return new PipelineSpec(stages, List.of(applications), true, 1, 0, 1);
  }

  private static Application application(String name, int slaMs, Step... steps) {
    return new Application(name, 1000L * slaMs, 1, List.of(steps));
  }

  /** Each word is an application and an arrival time. */
  private static Requests requests(PipelineSpec spec, String arrivals) {
    List<String> words = List.of(arrivals.strip().split(" ", -1));
    return Requests.draw(
        spec.applications(),
        0,
        words.stream().mapToLong(word -> 1000 * Long.parseLong(word.substring(1))).toArray(),
        request -> words.get(request).charAt(0) - 'X',
        new SplittableRandom(0));
  }

  private static BatchSchedule play(
      PipelineSpec spec, Policy<PipelineState> policy, String arrivals) {
    try (var workers = new Workers(1)) {
      return new Evaluator<>(new PipelineTestbed(spec), workers)
          .schedule(() -> policy, List.of(requests(spec, arrivals)))
          .get(0);
    }
  }

  private static String batches(BatchSchedule schedule) {
    return schedule.batches().stream()
        .sorted(Comparator.comparingInt(BatchSchedule.Batch::stage))
        .map(
            batch ->
                "%s %s %d-%d"
                    .formatted(
                        schedule.spec().stages().get(batch.stage()).name(),
                        IntStream.range(batch.from(), batch.to())
                            .mapToObj(
                                at ->
                                    Character.toString(
                                        'X' + schedule.requests().application(schedule.member(at))))
                            .collect(Collectors.joining()),
                        batch.start() / 1000,
                        batch.finish() / 1000))
        .collect(Collectors.joining(", "));
  }
}
