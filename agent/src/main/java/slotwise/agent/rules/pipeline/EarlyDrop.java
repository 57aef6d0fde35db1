package slotwise.agent.rules.pipeline;

import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import slotwise.env.pipeline.Dispatch;
import slotwise.env.pipeline.PipelineSpec;
import slotwise.env.pipeline.PipelineState;
import slotwise.env.pipeline.StageQueue;
import slotwise.env.pipeline.StageState;

/**
 * Drops the head while it would miss its deadline, as Nexus and PARD do.
 *
 * @param margin what the later stages are expected to take, as a multiple of their time for a lone
 *     request, or empty to drop nothing
 */
record EarlyDrop(OptionalDouble margin) {
  static final EarlyDrop NEVER = new EarlyDrop(OptionalDouble.empty());
  static final List<Double> MARGINS = List.of(0.5, 1.0, 1.25, 1.5, 1.75, 2.0, 2.5);
  static final List<Double> FEW_MARGINS = List.of(1.0, 1.5, 2.0);

  /** What tuning tries: each margin if the spec allows dropping, and never dropping. */
  static List<EarlyDrop> choices(PipelineSpec spec, List<Double> margins) {
    Stream<EarlyDrop> early =
        spec.dropping() ? margins.stream().map(EarlyDrop::withMargin) : Stream.empty();
    return Stream.concat(early, Stream.of(NEVER)).toList();
  }

  static EarlyDrop withMargin(double margin) {
    return new EarlyDrop(OptionalDouble.of(margin));
  }

  /** Runs the largest batch within the cap whose head can be in time. */
  int dispatch(PipelineState state, int cap) {
    StageState stage = state.stage();
    int drops = 0;
    int batch = Math.min(cap, stage.largestBatch(0));
    while (margin.isPresent() && batch > 0 && wouldMiss(state, drops, batch)) {
      batch = Math.min(cap, stage.largestBatch(++drops));
    }
    return Dispatch.dropAndRun(drops, batch);
  }

  private boolean wouldMiss(PipelineState state, int head, int batch) {
    StageQueue queue = state.stage().queue();
    long rest = Math.round(margin.getAsDouble() * (double) queue.lane(head).remainingLatency());
    return state.now() + queue.estimate(head, batch) + rest > queue.deadline(head);
  }

  String settings() {
    return margin.isPresent()
        ? "drops early, allowing later stages " + margin.getAsDouble() + " times their time"
        : "drops nothing";
  }
}
