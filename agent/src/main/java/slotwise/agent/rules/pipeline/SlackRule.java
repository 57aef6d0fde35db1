package slotwise.agent.rules.pipeline;

import java.util.OptionalInt;
import java.util.random.RandomGenerator;
import slotwise.agent.Policy;
import slotwise.env.pipeline.Dispatch;
import slotwise.env.pipeline.Due;
import slotwise.env.pipeline.PipelineState;
import slotwise.env.pipeline.StageQueue;

/**
 * GrandSLAm, and the baselines of its paper, which are it with parts taken away.
 *
 * @param order how a queue is served
 * @param budget when the head is due, for sizing a batch
 * @param batch a fixed limit on the size, or empty for the largest that the head has slack for
 * @param countsQueueing whether the estimated completion includes the time already queued
 * @param oneWhenLate whether a head that no batch can save runs alone, or with all that wait
 */
public record SlackRule(
    Due order, Due budget, OptionalInt batch, boolean countsQueueing, boolean oneWhenLate)
    implements Policy<PipelineState> {

  static SlackRule of(Due due, OptionalInt batch) {
    return new SlackRule(due, due, batch, true, false);
  }

  /** Where budgets come from, as GrandSLAm's switches choose. */
  public static Due budgets(boolean proportional, boolean forwarding) {
    if (proportional) {
      return forwarding ? Due.PROPORTIONAL : Due.PROPORTIONAL_UNFORWARDED;
    }
    return forwarding ? Due.EQUAL : Due.EQUAL_UNFORWARDED;
  }

  @Override
  public int choose(PipelineState state, RandomGenerator random) {
    state.sortBy(order);
    StageQueue queue = state.stage().queue();
    int largest = state.stage().largestBatch(0);
    if (batch.isPresent()) {
      return Dispatch.run(Math.min(largest, batch.getAsInt()));
    }
    long slack = queue.due(budget, 0) - (countsQueueing ? state.now() : queue.entry(0));
    for (int size = largest; size > 0; size--) {
      if (queue.estimate(0, size) <= slack) {
        return Dispatch.run(size);
      }
    }
    return Dispatch.run(oneWhenLate ? 1 : largest);
  }
}
