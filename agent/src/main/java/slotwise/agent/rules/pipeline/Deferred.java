package slotwise.agent.rules.pipeline;

import java.util.ArrayList;
import java.util.List;
import java.util.random.RandomGenerator;
import slotwise.agent.Policy;
import slotwise.agent.rules.Variant;
import slotwise.env.pipeline.Dispatch;
import slotwise.env.pipeline.Due;
import slotwise.env.pipeline.Lane;
import slotwise.env.pipeline.PipelineSpec;
import slotwise.env.pipeline.PipelineState;
import slotwise.env.pipeline.StageState;

/**
 * Symphony's deferred dispatch: waits for as long as a batch with one more request would be in
 * time.
 *
 * @param reserve the share of the stage's budget that is not spent on waiting
 * @param leastGain a stage waits only if a lone request takes this many times as long as one more
 */
record Deferred(double reserve, double leastGain, Greedy otherwise)
    implements Policy<PipelineState> {
  static List<Variant<PipelineState>> variants(PipelineSpec spec) {
    List<Variant<PipelineState>> variants = new ArrayList<>();
    for (double reserve : List.of(0.0, 0.05, 0.15, 0.3, 0.45, 0.6)) {
      for (double leastGain : List.of(0.0, 10.0, 40.0)) {
        for (double share : List.of(Greedy.UNLIMITED, 0.75)) {
          for (EarlyDrop drop : EarlyDrop.choices(spec, EarlyDrop.FEW_MARGINS)) {
            var rule = new Deferred(reserve, leastGain, new Greedy(Due.URGENCY, share, drop));
            variants.add(new Variant<>(rule.settings(), () -> rule));
          }
        }
      }
    }
    return variants;
  }

  @Override
  public int choose(PipelineState state, RandomGenerator random) {
    state.sortBy(otherwise.order());
    StageState stage = state.stage();
    int batch = stage.queue().size();
    if (batch < stage.maxBatch() && otherwise.cap(stage) == batch) {
      Lane head = stage.queue().lane(0);
      long oneMore = head.estimate(batch + 1) - head.estimate(batch);
      long latest =
          stage.queue().due(Due.PROPORTIONAL, 0)
              - Math.round(reserve * (double) head.offset(Due.PROPORTIONAL_UNFORWARDED))
              - stage.queue().estimate(0, batch)
              - oneMore;
      if (latest > state.now() && (double) head.estimate(1) >= leastGain * (double) oneMore) {
        return Dispatch.await(latest - state.now());
      }
    }
    return otherwise.choose(state, random);
  }

  String settings() {
    return "keeps "
        + reserve
        + " of a budget in reserve"
        + (leastGain > 0
            ? ", and defers where a batch costs " + leastGain + " requests' time; "
            : "; ")
        + otherwise.settings();
  }
}
