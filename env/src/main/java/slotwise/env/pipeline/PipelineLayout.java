package slotwise.env.pipeline;

import slotwise.env.observe.Observer;
import slotwise.env.observe.RowLayout;

/**
 * One row of features and one score for each candidate dispatch. Features are relative to the SLA
 * and the stage, so a network runs on any pipelines.
 */
public record PipelineLayout() implements RowLayout<PipelineState> {
  /** The order of the queues that the network's actions refer to. */
  public static final Due ORDER = Due.URGENCY;

  @Override
  public int inputs() {
    return DispatchRows.WIDTH;
  }

  /** Training starts from: run a large batch now, among those with the fewest misses forecast. */
  @Override
  public float[] prior() {
    return DispatchRows.prior();
  }

  @Override
  public int mostActions(PipelineState state) {
    return PipelineObserver.MOST_ROWS;
  }

  @Override
  public Observer<PipelineState> newObserver() {
    return new PipelineObserver(false);
  }
}
