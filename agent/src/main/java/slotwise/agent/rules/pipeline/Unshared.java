package slotwise.agent.rules.pipeline;

import java.util.random.RandomGenerator;
import slotwise.agent.Policy;
import slotwise.env.pipeline.Dispatch;
import slotwise.env.pipeline.Due;
import slotwise.env.pipeline.PipelineSpec;
import slotwise.env.pipeline.PipelineState;

/**
 * First in, first out and one at a time, on private instances: see {@link PipelineSpec#unshared}.
 */
public final class Unshared implements Policy<PipelineState> {
  @Override
  public int choose(PipelineState state, RandomGenerator random) {
    state.sortBy(Due.ENTRY);
    return Dispatch.run(1);
  }
}
