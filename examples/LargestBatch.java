import java.util.random.RandomGenerator;
import slotwise.agent.Policy;
import slotwise.env.pipeline.Dispatch;
import slotwise.env.pipeline.Due;
import slotwise.env.pipeline.PipelineState;

/** Runs as many requests as a stage can take, earliest deadline first. */
public class LargestBatch implements Policy<PipelineState> {
  @Override
  public int choose(PipelineState state, RandomGenerator random) {
    state.sortBy(Due.DEADLINE);
    return Dispatch.run(state.stage().largestBatch(0));
  }
}
