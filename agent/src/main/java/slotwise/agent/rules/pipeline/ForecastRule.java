package slotwise.agent.rules.pipeline;

import java.util.ArrayList;
import java.util.List;
import java.util.random.RandomGenerator;
import slotwise.agent.Policy;
import slotwise.agent.rules.Variant;
import slotwise.env.observe.Observations;
import slotwise.env.observe.Observer;
import slotwise.env.pipeline.PacedLayout;
import slotwise.env.pipeline.PipelineState;

/** Takes the choice that {@link PacedLayout#rule} scores highest, as an untrained network does. */
final class ForecastRule implements Policy<PipelineState> {
  private final float[] weights;
  private final Observer<PipelineState> observer = new PacedLayout().newObserver();
  private final Observations choices = new Observations();

  private ForecastRule(float[] weights) {
    this.weights = weights;
  }

  static List<Variant<PipelineState>> variants() {
    List<Variant<PipelineState>> variants = new ArrayList<>();
    for (int pacing : List.of(9, 4, 14)) {
      for (float caution : List.of(0.3f, 1.5f)) {
        for (float patience : List.of(0.75f, 0f, 2f)) {
          float[] weights = PacedLayout.rule(pacing, caution, patience);
          String settings =
              "weighs pacing by %s, caution by %s and patience by %s"
                  .formatted(pacing, caution, patience);
          variants.add(new Variant<>(settings, () -> new ForecastRule(weights)));
        }
      }
    }
    return variants;
  }

  @Override
  public int choose(PipelineState state, RandomGenerator random) {
    choices.clear();
    observer.observe(state, choices);
    int best = 0;
    float highest = Float.NEGATIVE_INFINITY;
    for (int row = 0; choices.rows() > 1 && row < choices.rows(); row++) {
      float score = 0;
      for (int input = 0; input < weights.length; input++) {
        score += weights[input] * choices.features()[row * weights.length + input];
      }
      if (score > highest) {
        highest = score;
        best = row;
      }
    }
    return choices.actions()[best];
  }
}
