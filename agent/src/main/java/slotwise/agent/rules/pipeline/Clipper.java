package slotwise.agent.rules.pipeline;

import java.util.ArrayList;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import slotwise.agent.Policy;
import slotwise.agent.rules.Variant;
import slotwise.env.pipeline.Due;
import slotwise.env.pipeline.Lane;
import slotwise.env.pipeline.PipelineSpec;
import slotwise.env.pipeline.PipelineState;
import slotwise.env.pipeline.StageState;

/**
 * Clipper's adaptive cap: it rises while full batches meet a latency target, and falls by a tenth
 * when one does not. It goes by measured times, not by estimates.
 */
final class Clipper implements Policy<PipelineState> {
  private static final double BACK_OFF = 0.9;

  private final double targetShare;
  private final int increase;
  private final EarlyDrop drop;
  private int[] caps = new int[0];
  private int[] batchesSeen = new int[0];

  /** The target is a share of the stage's smallest budget. A batch within it raises the cap. */
  private Clipper(double targetShare, int increase, EarlyDrop drop) {
    this.targetShare = targetShare;
    this.increase = increase;
    this.drop = drop;
  }

  static List<Variant<PipelineState>> variants(PipelineSpec spec) {
    List<Variant<PipelineState>> variants = new ArrayList<>();
    for (double target : List.of(1.0, 1.5, 0.75, 0.5)) {
      for (int increase : List.of(1, 4)) {
        for (EarlyDrop drop : EarlyDrop.choices(spec, EarlyDrop.FEW_MARGINS)) {
          String settings =
              "aims at %s of a stage's budget, in steps of %d; %s"
                  .formatted(target, increase, drop.settings());
          variants.add(new Variant<>(settings, () -> new Clipper(target, increase, drop)));
        }
      }
    }
    return variants;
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
        caps[at] = Math.min(stage.maxBatch(), caps[at] + increase);
      }
    }
    return drop.dispatch(state, caps[at]);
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
    return targetShare * (double) smallest;
  }
}
