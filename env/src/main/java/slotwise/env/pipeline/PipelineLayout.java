package slotwise.env.pipeline;

import org.jspecify.annotations.Nullable;
import slotwise.env.observe.ImageGrid;
import slotwise.env.observe.Layout;
import slotwise.env.observe.Observer;

/**
 * One row of features and one score for each candidate dispatch. Features are relative to the SLA
 * and the stage, so a network runs on any pipelines.
 */
public record PipelineLayout() implements Layout<PipelineState> {
  /** The order of the queues that the network's actions refer to. */
  public static final Due ORDER = Due.URGENCY;

  @Override
  public int inputs() {
    return PipelineObserver.WIDTH;
  }

  @Override
  public int outputs() {
    return 1;
  }

  @Override
  public @Nullable ImageGrid grid() {
    return null;
  }

  /** Training starts from: run a large batch now, among those with the fewest misses forecast. */
  @Override
  public float[] prior() {
    return PipelineObserver.prior();
  }

  @Override
  public Observer<PipelineState> newObserver() {
    return new PipelineObserver();
  }
}
