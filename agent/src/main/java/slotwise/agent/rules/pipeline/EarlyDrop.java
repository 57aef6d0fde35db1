package slotwise.agent.rules.pipeline;

import java.util.OptionalDouble;
import slotwise.env.pipeline.Dispatch;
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
    long rest = Math.round(margin.getAsDouble() * (double) queue.lane(head).restAlone());
    return state.now() + queue.estimate(head, batch) + rest > queue.deadline(head);
  }

  String settings() {
    return margin.isPresent()
        ? "drops early, allowing later stages " + margin.getAsDouble() + " times their time"
        : "drops nothing";
  }
}
