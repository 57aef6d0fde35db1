package slotwise.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalLong;
import java.util.PriorityQueue;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import slotwise.agent.api.Dispatches;
import slotwise.agent.api.PipelineScheduler;
import slotwise.agent.file.Pretrained;
import slotwise.agent.file.SavedPolicy;
import slotwise.env.pipeline.Application;
import slotwise.env.pipeline.Application.Step;
import slotwise.env.pipeline.BatchSchedule;
import slotwise.env.pipeline.Latency;
import slotwise.env.pipeline.PipelineLayout;
import slotwise.env.pipeline.PipelineSimulator;
import slotwise.env.pipeline.PipelineSpec;
import slotwise.env.pipeline.Requests;
import slotwise.env.pipeline.Stage;

/** A small event loop that knows a pipeline policy only through the embedding API. */
class PipelineSchedulerTest {
  private static final List<String> STAGES = List.of("detect", "faces", "text", "answer");
  private static final Latency QUICK = Latency.line(20, 4);
  private static final Latency SLOW = Latency.line(70, 9);

  /** A photo passes either faces or text between detect and answer. */
  private static final List<Application> APPLICATIONS =
      List.of(
          new Application(
              "photo",
              500_000,
              2,
              List.of(
                  new Step(0, QUICK, 0, 1, 0),
                  new Step(1, SLOW, 0b1, 0.4, 0),
                  new Step(2, QUICK, 0b1, 1, 0b10),
                  new Step(3, SLOW, 0b110, 1, 0))),
          new Application(
              "chat",
              300_000,
              1,
              List.of(new Step(2, SLOW, 0, 1, 0), new Step(3, QUICK, 0b1, 1, 0))));

  /** Every batch takes a fifth longer than its estimate. */
  private static final PipelineSpec SPEC =
      new PipelineSpec(
          STAGES.stream().map(name -> new Stage(name, 2, 8)).toList(),
          APPLICATIONS,
          true,
          1.2,
          0,
          4);

  private record Running(Dispatches.Batch batch, long start, long finish) {}

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void itGivesOurSimulatorsBatchesWithRestoresInTheMiddle(boolean pretrained) throws IOException {
    SavedPolicy trained = Pretrained.orFile("pipelines");
    SavedPolicy policy = pretrained ? trained : MadeUpPolicies.of(new PipelineLayout(), trained);
    var random = new Random(1);
    long[] arrivals = random.longs(6_000, 0, 60_000_000).sorted().toArray();
    Requests requests = Requests.draw(APPLICATIONS, 0, arrivals, request -> -1, random);
    var simulator = new PipelineSimulator(SPEC);
    MadeUpPolicies.play(simulator, requests, policy.policies(policy.pipelineLayout()).get());
    BatchSchedule ours = simulator.schedule();
    List<Long> dropped = new ArrayList<>();

    List<Running> batches = run(policy, requests, dropped);

    assertThat(batches).isEqualTo(ours.batches().stream().map(one -> asRun(one, ours)).toList());
    assertThat(dropped.stream().sorted().map(Long::intValue).toList())
        .isNotEmpty()
        .isEqualTo(IntStream.range(0, requests.size()).filter(ours::wasDropped).boxed().toList());
    assertThat(Files.size(folder.resolve("history"))).isLessThan(30_000);
  }

  @Test
  void wrongUseIsExplained() {
    PipelineScheduler scheduler = PipelineScheduler.load("pipelines", SPEC, 0);
    scheduler.arrived(10, 1, "photo");

    refused(() -> scheduler.arrived(99, 1, "chat"), "arrived already");
    refused(() -> scheduler.arrived(99, 2, "film"), "The names are [photo, chat]");
    refused(() -> scheduler.decide(9), "cannot run backwards");
    refused(() -> scheduler.batchEnded(99, "text", 0), "No batch is running");
    refused(() -> scheduler.skips(1, "answer"), "not an optional stage");
    scheduler.cancelled(10, 1);
    refused(() -> scheduler.cancelled(10, 1), "Request 1 is unknown");
    assertThat(scheduler.decide(10))
        .isEqualTo(new Dispatches(List.of(), List.of(), OptionalLong.empty()));
    var chatOnly = new PipelineSpec(SPEC.stages(), APPLICATIONS.subList(1, 2), true, 1, 0, 4);
    assertThatThrownBy(() -> PipelineScheduler.load("pipelines", chatOnly, 0))
        .hasMessage("No application uses the stage detect.");
  }

  private static void refused(Runnable call, String message) {
    assertThatIllegalArgumentException().isThrownBy(call::run).withMessageContaining(message);
  }

  private List<Running> run(SavedPolicy policy, Requests requests, List<Long> dropped) {
    var scheduler = new PipelineScheduler(policy, SPEC, 7);
    List<Running> batches = new ArrayList<>();
    var running = new PriorityQueue<>(Comparator.comparingLong(Running::finish));
    int arrived = 0;
    for (long now = requests.arrival(0); now < Long.MAX_VALUE; ) {
      while (!running.isEmpty() && running.peek().finish == now) {
        Dispatches.Batch batch = running.poll().batch;
        scheduler.batchEnded(now, batch.stage(), batch.instance());
      }
      for (; arrived < requests.size() && requests.arrival(arrived) == now; arrived++) {
        scheduler.arrived(now, arrived, APPLICATIONS.get(requests.application(arrived)).name());
        if (requests.steps(arrived) == 0b1101) {
          scheduler.skips(arrived, "faces");
        }
        // The gap is long enough for the scheduler to forget requests by itself.
        if (arrived % 100 == 0 && (arrived < 1_000 || arrived > 5_700)) {
          scheduler.save(folder.resolve("history"));
          scheduler = new PipelineScheduler(policy, SPEC, 99);
          scheduler.restore(folder.resolve("history"));
        }
      }
      Dispatches todo = scheduler.decide(now);
      dropped.addAll(todo.dropped());
      for (Dispatches.Batch batch : todo.batches()) {
        var started = new Running(batch, now, now + trueTime(batch, requests));
        running.add(started);
        batches.add(started);
      }
      now = todo.askAgainAt().orElse(Long.MAX_VALUE);
      now = running.isEmpty() ? now : Math.min(now, running.peek().finish);
      now = arrived == requests.size() ? now : Math.min(now, requests.arrival(arrived));
    }
    return batches;
  }

  private static long trueTime(Dispatches.Batch batch, Requests requests) {
    int size = batch.requests().size();
    long mean =
        batch.requests().stream()
                .flatMap(
                    id -> APPLICATIONS.get(requests.application(id.intValue())).steps().stream())
                .filter(step -> STAGES.get(step.stage()).equals(batch.stage()))
                .mapToLong(step -> step.latency().micros(size))
                .sum()
            / size;
    return Math.round(1.2 * (double) mean);
  }

  private static Running asRun(BatchSchedule.Batch batch, BatchSchedule schedule) {
    List<Long> members =
        IntStream.range(batch.from(), batch.to())
            .mapToObj(at -> (long) schedule.member(at))
            .toList();
    return new Running(
        new Dispatches.Batch(STAGES.get(batch.stage()), batch.instance(), members),
        batch.start(),
        batch.finish());
  }
}
