import slotwise.env.observe.Features;
import slotwise.env.pipeline.Dispatch;
import slotwise.env.pipeline.PipelineState;

/** A feature of your own for pipelines: the share of the stage's queue that an action runs. */
public class QueueShare implements Features<PipelineState> {
  @Override
  public int width() {
    return 1;
  }

  @Override
  public void describe(PipelineState state, int action, double[] values) {
    values[0] = Dispatch.batch(action) / (double) state.stage().queue().size();
  }
}
