package slotwise.env.pipeline;

import slotwise.env.observe.Observer;
import slotwise.env.observe.RowLayout;

/**
 * The rows of {@link PipelineLayout}, with the waits and features that a network needs to make the
 * instances of a stage take turns. Left alone, they drift together and then all start at once.
 */
public record PacedLayout() implements RowLayout<PipelineState> {
  /**
   * The weights of a linear rule: run a large batch now, among those with the fewest misses
   * forecast.
   *
   * @param pacing how much it counts against a batch to start before its turn
   * @param caution how much the cautious forecast counts beside the likely one
   * @param patience how much it counts for a batch to end late, and so not before the next stage is
   *     free
   */
  public static float[] rule(float pacing, float caution, float patience) {
    return DispatchRows.pacedRule(pacing, caution, patience);
  }

  /** The rule that a new network starts as. */
  public static float[] startingRule() {
    return rule(9, 0.3f, 0.75f);
  }

  @Override
  public int inputs() {
    return DispatchRows.PACED_WIDTH;
  }

  @Override
  public int mostActions(PipelineState state) {
    return PipelineObserver.MOST_ROWS;
  }

  @Override
  public Observer<PipelineState> newObserver() {
    return new PipelineObserver(true);
  }
}
