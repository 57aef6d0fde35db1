package slotwise.agent;

import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import slotwise.agent.file.SavedPolicy;
import slotwise.agent.network.Architecture;
import slotwise.agent.network.Selection;
import slotwise.env.Environment;
import slotwise.env.observe.Layout;

/** Policies that no training made, for the layouts that have no pretrained one. */
final class MadeUpPolicies {
  private MadeUpPolicies() {}

  /** It has random weights, and samples its actions. */
  static SavedPolicy of(Layout<?> layout, SavedPolicy like) {
    var random = new Random(1);
    float[] weights = new float[Architecture.of(layout, List.of(4)).parameters()];
    for (int i = 0; i < weights.length; i++) {
      weights[i] = 2 * random.nextFloat() - 1;
    }
    return new SavedPolicy(
        layout, like.window(), List.of(4), Selection.SAMPLE, like.origin(), weights);
  }

  /** Plays an episode in one of Slotwise's own simulators, with the draws of seed 7. */
  static <S, W> void play(Environment<S, W> simulator, W workload, Policy<S> policy) {
    var random = new SplittableRandom(7);
    simulator.reset(workload);
    while (!simulator.done()) {
      simulator.step(policy.choose(simulator.state(), random));
    }
  }
}
