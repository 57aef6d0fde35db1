package slotwise.agent.onnx;

import static slotwise.agent.onnx.VectorEpisode.object;

import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import slotwise.env.Environment;
import slotwise.env.pipeline.Application;
import slotwise.env.pipeline.Application.Step;
import slotwise.env.pipeline.Dispatch;
import slotwise.env.pipeline.Latency;
import slotwise.env.pipeline.PipelineSimulator;
import slotwise.env.pipeline.PipelineSnapshot;
import slotwise.env.pipeline.PipelineSpec;
import slotwise.env.pipeline.PipelineState;
import slotwise.env.pipeline.Requests;
import slotwise.env.pipeline.Stage;

/**
 * Two applications that share stages, at a load where some requests miss. Each state stands alone.
 */
final class PipelineEpisode implements VectorEpisode<PipelineState> {
  private static final int REQUESTS = 1_500;
  private static final int MICROS = 10_000_000;

  private static final List<Application> APPLICATIONS =
      List.of(
          new Application(
              "photo",
              600_000,
              2,
              List.of(
                  new Step(0, Latency.line(40, 8), 0, 1, 0),
                  new Step(1, Latency.line(70, 9), 0b1, 0.4, 0),
                  new Step(2, Latency.line(15, 3), 0b1, 1, 0),
                  new Step(3, Latency.line(80, 10), 0b110, 1, 0))),
          new Application(
              "chat",
              400_000,
              1,
              List.of(
                  new Step(2, Latency.line(30, 2), 0, 1, 0),
                  new Step(3, Latency.line(60, 10), 0b1, 1, 0))));

  private static final PipelineSpec SPEC =
      new PipelineSpec(
          List.of(
              new Stage("detect", 2, 8),
              new Stage("faces", 1, 8),
              new Stage("text", 1, 16),
              new Stage("answer", 3, 8)),
          APPLICATIONS,
          true,
          1,
          0.1,
          4);

  @Override
  public Environment<PipelineState, ?> simulator() {
    var random = new Random(1);
    long[] arrivals =
        LongStream.generate(() -> random.nextInt(MICROS)).limit(REQUESTS).sorted().toArray();
    var simulator = PipelineSimulator.forReturns(SPEC);
    simulator.reset(Requests.draw(APPLICATIONS, 0, arrivals, request -> -1, random));
    return simulator;
  }

  @Override
  public Object setup() {
    return object("stages", SPEC.stages(), "applications", APPLICATIONS, "dropping", true);
  }

  @Override
  public int stride() {
    return 7;
  }

  /** It leaves out what a scheduler remembers but a network may not know, such as branches. */
  @Override
  public Object state(PipelineState state) {
    PipelineSnapshot all = PipelineSnapshot.of(state, request -> request);
    return object(
        "now", all.now(),
        "stage", state.stage().index(),
        "requests",
            all.requests().stream()
                .map(one -> object("application", one.application(), "arrival", one.arrival()))
                .toList(),
        "stages",
            all.stages().stream()
                .map(
                    stage ->
                        object(
                            "queue",
                            stage.queue().stream().map(PipelineSnapshot.Queued::request).toList(),
                            "running",
                            stage.running(),
                            "lastBatch",
                            stage.lastBatch(),
                            "lastStart",
                            stage.lastStart(),
                            "lastEstimate",
                            stage.lastEstimate()))
                .toList());
  }

  @Override
  public Object choice(PipelineState state, int action) {
    int dispatch = action == Environment.MOVE_ON ? Dispatch.await(state.moveOnMicros()) : action;
    return Dispatch.waits(dispatch)
        ? object("wait", Dispatch.micros(dispatch), "endsOnEntry", Dispatch.wakesOnEntry(dispatch))
        : object("drops", Dispatch.drops(dispatch), "size", Dispatch.batch(dispatch));
  }
}
