package slotwise.agent.rules.pipeline;

import java.util.ArrayList;
import java.util.List;
import java.util.random.RandomGenerator;
import slotwise.agent.Policy;
import slotwise.agent.rules.Variant;
import slotwise.env.pipeline.Dispatch;
import slotwise.env.pipeline.Due;
import slotwise.env.pipeline.PipelineSpec;
import slotwise.env.pipeline.PipelineState;
import slotwise.env.pipeline.StageState;

/**
 * Keeps the instances of a stage apart in time. Without that they bunch as buses do: one that meets
 * a short queue is soon free again, and catches up with the one ahead.
 *
 * @param spacing the least time between two starts at a stage, as a share of its headway
 */
record Paced(double spacing, Greedy otherwise) implements Policy<PipelineState> {
  static List<Variant<PipelineState>> variants(PipelineSpec spec) {
    List<Variant<PipelineState>> variants = new ArrayList<>();
    for (double spacing : List.of(0.8, 0.6, 0.9, 1.0)) {
      for (double share : List.of(Greedy.UNLIMITED, 1.0, 0.75)) {
        for (EarlyDrop drop : EarlyDrop.choices(spec, EarlyDrop.MARGINS)) {
          var rule = new Paced(spacing, new Greedy(Due.URGENCY, share, drop));
          String settings =
              "keeps starts " + spacing + " of a headway apart; " + rule.otherwise.settings();
          variants.add(new Variant<>(settings, () -> rule));
        }
      }
    }
    return variants;
  }

  @Override
  public int choose(PipelineState state, RandomGenerator random) {
    state.sortBy(otherwise.order());
    StageState stage = state.stage();
    long untilTurn =
        stage.lastStart() + Math.round(spacing * (double) stage.headway()) - state.now();
    return untilTurn > 0 && stage.queue().size() < stage.maxBatch() && state.mayWait()
        ? Dispatch.pause(untilTurn)
        : otherwise.choose(state, random);
  }
}
