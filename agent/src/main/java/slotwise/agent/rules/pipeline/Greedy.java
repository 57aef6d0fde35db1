package slotwise.agent.rules.pipeline;

import java.util.ArrayList;
import java.util.List;
import java.util.random.RandomGenerator;
import slotwise.agent.Policy;
import slotwise.agent.rules.Variant;
import slotwise.env.pipeline.Due;
import slotwise.env.pipeline.Lane;
import slotwise.env.pipeline.PipelineSpec;
import slotwise.env.pipeline.PipelineState;
import slotwise.env.pipeline.StageState;

/**
 * Runs the largest batch there is.
 *
 * @param budgetShare how much of a stage's budget a batch may take: infinite for no limit
 */
record Greedy(Due order, double budgetShare, EarlyDrop drop) implements Policy<PipelineState> {
  static final double UNLIMITED = Double.POSITIVE_INFINITY;

  static List<Variant<PipelineState>> variants(PipelineSpec spec) {
    List<Variant<PipelineState>> variants = new ArrayList<>();
    for (Due order : List.of(Due.DEADLINE, Due.URGENCY)) {
      for (double share : List.of(UNLIMITED, 1.0, 0.75, 0.5)) {
        for (EarlyDrop drop : EarlyDrop.choices(spec, EarlyDrop.MARGINS)) {
          var rule = new Greedy(order, share, drop);
          variants.add(new Variant<>(rule.settings(), () -> rule));
        }
      }
    }
    return variants;
  }

  @Override
  public int choose(PipelineState state, RandomGenerator random) {
    state.sortBy(order);
    return drop.dispatch(state, cap(state.stage()));
  }

  int cap(StageState stage) {
    Lane head = stage.queue().lane(0);
    int cap = stage.largestBatch(0);
    if (budgetShare != UNLIMITED) {
      double limit = budgetShare * (double) head.offset(Due.PROPORTIONAL_UNFORWARDED);
      while (cap > 1 && (double) head.estimate(cap) > limit) {
        cap--;
      }
    }
    return cap;
  }

  String settings() {
    return (order == Due.DEADLINE ? "earliest deadline first; " : "most urgent first; ")
        + (budgetShare == UNLIMITED
            ? ""
            : "a batch takes at most " + budgetShare + " of its budget; ")
        + drop.settings();
  }
}
