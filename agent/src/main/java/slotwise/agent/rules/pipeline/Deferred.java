package slotwise.agent.rules.pipeline;

import java.util.random.RandomGenerator;
import slotwise.agent.Policy;
import slotwise.env.pipeline.Dispatch;
import slotwise.env.pipeline.Due;
import slotwise.env.pipeline.Lane;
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
