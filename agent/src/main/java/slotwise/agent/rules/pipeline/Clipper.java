package slotwise.agent.rules.pipeline;

import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import slotwise.agent.Policy;
import slotwise.env.pipeline.Due;
import slotwise.env.pipeline.Lane;
import slotwise.env.pipeline.PipelineState;
import slotwise.env.pipeline.StageState;

/**
 * Clipper's adaptive cap: it rises while full batches meet a latency target, and falls by a tenth
 * when one does not. It goes by measured times, not by estimates.
 */
final class Clipper implements Policy<PipelineState> {
  private static final double BACK_OFF = 0.9;

  /**
   * What is tuned.
   *
   * @param target the latency target, as a share of the stage's smallest budget
   * @param increase what a batch within the target adds to the cap
   */
  record Options(double target, int increase, EarlyDrop drop) {
    String settings() {
      return "aims at %s of a stage's budget, in steps of %d; %s"
          .formatted(target, increase, drop.settings());
    }
  }

  private final Options options;
  private int[] caps = new int[0];
  private int[] batchesSeen = new int[0];

  Clipper(Options options) {
    this.options = options;
  }

  @Override
  public void beginEpisode() {
    caps = new int[0];
  }

  @Override
  public int choose(PipelineState state, RandomGenerator random) {
    state.sortBy(Due.DEADLINE);
    if (caps.length == 0) {
      caps = new int[state.stages().size()];
      batchesSeen = new int[caps.length];
    }
    StageState stage = state.stage();
    int at = stage.index();
    if (caps[at] == 0) {
      // Clipper starts from 1, but a short episode would then measure only its climb.
      caps[at] = estimatedCap(stage);
    } else if (batchesSeen[at] != stage.batchesEnded()) {
      batchesSeen[at] = stage.batchesEnded();
      if ((double) stage.lastBatchMicros() > target(stage)) {
        caps[at] = Math.max(1, (int) (caps[at] * BACK_OFF));
      } else if (stage.lastBatch() >= caps[at]) {
        caps[at] = Math.min(stage.maxBatch(), caps[at] + options.increase());
      }
    }
    return options.drop().dispatch(state, caps[at]);
  }

  private int estimatedCap(StageState stage) {
    double target = target(stage);
    return IntStream.rangeClosed(1, stage.maxBatch())
        .filter(batch -> (double) stage.lanes().get(0).estimate(batch) <= target)
        .max()
        .orElse(1);
  }

  private double target(StageState stage) {
    long smallest = Long.MAX_VALUE;
    for (Lane lane : stage.lanes()) {
      smallest = Math.min(smallest, lane.offset(Due.PROPORTIONAL_UNFORWARDED));
    }
    return options.target() * (double) smallest;
  }
}
