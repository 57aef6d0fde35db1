package slotwise.agent.api;

import java.util.List;
import java.util.OptionalLong;

/**
 * What a {@link PipelineScheduler} says to do now. It takes all of it as done.
 *
 * @param dropped the requests to give up. A batch that is running one runs on
 * @param batches those to start
 * @param askAgainAt when to ask again if nothing has happened by then
 */
public record Dispatches(List<Long> dropped, List<Batch> batches, OptionalLong askAgainAt) {
  /** Requests to run together on one of a stage's instances, which count from 0. */
  public record Batch(String stage, int instance, List<Long> requests) {}
}
