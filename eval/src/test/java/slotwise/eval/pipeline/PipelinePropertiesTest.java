package slotwise.eval.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import slotwise.agent.Policy;
import slotwise.agent.rules.Variant;
import slotwise.agent.rules.pipeline.PipelineRules;
import slotwise.agent.rules.pipeline.SlackRule;
import slotwise.agent.rules.pipeline.Unshared;
import slotwise.env.Environment;
import slotwise.env.observe.Layout;
import slotwise.env.observe.Observations;
import slotwise.env.observe.Observer;
import slotwise.env.pipeline.Application;
import slotwise.env.pipeline.Application.Step;
import slotwise.env.pipeline.BatchSchedule;
import slotwise.env.pipeline.Dispatch;
import slotwise.env.pipeline.Due;
import slotwise.env.pipeline.Latency;
import slotwise.env.pipeline.PacedLayout;
import slotwise.env.pipeline.PipelineLayout;
import slotwise.env.pipeline.PipelineSimulator;
import slotwise.env.pipeline.PipelineSpec;
import slotwise.env.pipeline.PipelineState;
import slotwise.env.pipeline.Requests;
import slotwise.env.pipeline.Stage;
import slotwise.eval.Episodes;

/**
 * What must hold on any pipelines under any policy. Each seed draws the graphs and the requests.
 */
class PipelinePropertiesTest {
  private static final List<Layout<PipelineState>> LAYOUTS =
      List.of(new PipelineLayout(), new PacedLayout());
  private static final PipelineRules.Options RULES =
      new PipelineRules.Options(
          new SlackRule(
              Due.PROPORTIONAL_UNFORWARDED, Due.PROPORTIONAL, OptionalInt.empty(), true, false),
          false);

  static IntStream seeds() {
    return IntStream.range(0, 80);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void everyRequestEndsOnceNoInstanceOverlapsAndTheReturnIsMinusTheMisses(int seed) {
    var random = new SplittableRandom(seed);
    PipelineSpec shared = randomSpec(random);
    Requests requests = randomRequests(shared, 150, random);
    for (Policy<PipelineState> policy : policies(shared, random)) {
      var simulator =
          new PipelineSimulator(policy instanceof Unshared ? shared.unshared() : shared);
      double total = Episodes.play(simulator, requests, policy, random);

      // The simulator throws if a request ends twice.
      BatchSchedule schedule = simulator.schedule();
      assertThat(IntStream.range(0, requests.size())).allMatch(schedule::hasEnded);
      assertThat(BatchCheck.firstFault(schedule)).isEmpty();
      long misses =
          IntStream.range(0, requests.size())
              .filter(
                  r ->
                      schedule.wasDropped(r)
                          || schedule.end(r) - requests.arrival(r)
                              > shared.applications().get(requests.application(r)).slaMicros())
              .count();
      assertThat(total + (double) misses).isZero();
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6})
  void aNetworkSeesNoArrivalBeforeItComes(int seed) {
    var random = new SplittableRandom(seed);
    PipelineSpec spec = randomSpec(random);
    Requests all = randomRequests(spec, 120, random);
    long cut = all.arrival(60);
    for (var layout : LAYOUTS) {
      assertThat(seenBefore(cut, layout, spec, all))
          .isNotEmpty()
          .isEqualTo(seenBefore(cut, layout, spec, all.atSpeed(1, 60)));
    }
  }

  private static List<String> seenBefore(
      long time, Layout<PipelineState> layout, PipelineSpec spec, Requests requests) {
    var simulator = new PipelineSimulator(spec);
    Observer<PipelineState> observer = layout.newObserver();
    var random = new SplittableRandom(0);
    List<String> seen = new ArrayList<>();
    for (simulator.reset(requests); !simulator.done() && simulator.now() < time; ) {
      var rows = new Observations();
      observer.observe(simulator.state(), rows);
      seen.add(Arrays.toString(rows.features()));
      simulator.step(rows.actions()[random.nextInt(rows.scores())]);
    }
    return seen;
  }

  private static List<Policy<PipelineState>> policies(PipelineSpec spec, RandomGenerator random) {
    List<Policy<PipelineState>> policies = new ArrayList<>();
    for (String name : PipelineRules.NAMES) {
      List<Variant<PipelineState>> variants = PipelineRules.variants(name, spec, RULES);
      policies.add(variants.get(random.nextInt(variants.size())).policies().get());
    }
    policies.add((state, draws) -> Environment.MOVE_ON);
    policies.add((state, draws) -> Dispatch.pause(Long.MAX_VALUE));
    policies.add(
        (state, draws) -> {
          state.sortBy(List.of(Due.values()).get(draws.nextInt(Due.values().length)));
          return Dispatch.dropAndRun(draws.nextInt(3), draws.nextInt(6));
        });
    Observer<PipelineState> observer = LAYOUTS.get(random.nextInt(LAYOUTS.size())).newObserver();
    policies.add(
        (state, draws) -> {
          var rows = new Observations();
          observer.observe(state, rows);
          for (float feature : rows.features()) {
            assertTrue(Math.abs(feature) < 100, "A feature is out of range");
          }
          assertTrue(
              spec.dropping()
                  || IntStream.range(0, rows.scores())
                      .noneMatch(i -> Dispatch.describe(rows.actions()[i]).startsWith("drop")));
          return rows.actions()[draws.nextInt(rows.scores())];
        });
    return policies;
  }

  private static PipelineSpec randomSpec(RandomGenerator random) {
    List<Stage> stages =
        IntStream.range(0, random.nextInt(1, 7))
            .mapToObj(i -> new Stage("s" + i, random.nextInt(1, 4), random.nextInt(1, 9)))
            .toList();
    List<Application> applications = new ArrayList<>();
    for (int a = random.nextInt(1, 5); a > 0; a--) {
      List<Step> steps = new ArrayList<>();
      int shift = random.nextInt(stages.size());
      for (int step = 0, count = random.nextInt(stages.size()) + 1; step < count; step++) {
        int after = random.nextInt(1 << step);
        steps.add(
            new Step(
                (step + shift) % stages.size(),
                Latency.line(random.nextInt(30), random.nextInt(1, 10)),
                after,
                after == 0 || random.nextBoolean() ? 1 : 0.5,
                0));
      }
      applications.add(new Application("a" + a, 1000L * random.nextInt(40, 400), 1, steps));
    }
    return new PipelineSpec(
        stages,
        applications,
        random.nextBoolean(),
        random.nextInt(1, 3),
        random.nextInt(2) * 0.3,
        4);
  }

  @Test
  void waitingForAnOverdueBatchTakesFewSteps() {
    Latency slow = Latency.line(100, 0);
    var chain =
        new Application(
            "a", 5_000_000, 1, List.of(new Step(0, slow, 0, 1, 0), new Step(1, slow, 1, 1, 0)));
    var spec =
        new PipelineSpec(
            List.of(new Stage("s", 1, 1), new Stage("t", 1, 1)), List.of(chain), false, 2, 0, 1);
    var simulator = new PipelineSimulator(spec);
    Observer<PipelineState> observer = new PipelineLayout().newObserver();
    Policy<PipelineState> waitsForUpstream =
        (state, draws) -> {
          var rows = new Observations();
          observer.observe(state, rows);
          return IntStream.of(rows.actions())
              .limit(rows.scores())
              .filter(action -> Dispatch.describe(action).startsWith("wait"))
              .findFirst()
              .orElse(Dispatch.run(1));
        };
    var random = new SplittableRandom(0);
    Episodes.play(
        simulator,
        Requests.draw(spec.applications(), 0, new long[2], r -> 0, random),
        waitsForUpstream,
        random);
    assertThat(simulator.steps()).isBetween(6L, 30L);
  }

  /** Whole milliseconds, so that events often coincide. */
  private static Requests randomRequests(PipelineSpec spec, int count, RandomGenerator random) {
    long[] arrivals =
        random.longs(count, 0, random.nextInt(100, 5_000)).sorted().map(ms -> 1000 * ms).toArray();
    return Requests.draw(spec.applications(), 0, arrivals, request -> -1, random);
  }
}
