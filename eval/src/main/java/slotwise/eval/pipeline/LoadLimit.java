package slotwise.eval.pipeline;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import slotwise.agent.Policy;
import slotwise.env.pipeline.PipelineSimulator;
import slotwise.env.pipeline.PipelineSpec;
import slotwise.env.pipeline.PipelineState;
import slotwise.env.pipeline.Requests;
import slotwise.eval.Episodes;

/**
 * Finds the highest load at which a policy misses at most 1%, by playing the same requests faster.
 */
final class LoadLimit {
  private static final double MISSES = 0.01;
  private static final int MOST_REQUESTS = 12_000;
  private static final double WIDEST_SPEED = 1024;
  private static final double PRECISION = 1.02;

  private final PipelineSimulator simulator;
  private final Policy<PipelineState> policy;
  private final List<Requests> sample = new ArrayList<>();
  private int requests;

  private LoadLimit(PipelineSpec spec, Policy<PipelineState> policy, List<Requests> episodes) {
    simulator = PipelineSimulator.forReturns(spec);
    this.policy = policy;
    for (int i = 0; i < episodes.size() && requests < MOST_REQUESTS; i++) {
      sample.add(episodes.get(i).atSpeed(1, MOST_REQUESTS - requests));
      requests += sample.get(i).size();
    }
  }

  /** In requests a second. It is empty if no load within 1,024 times the episodes' is the limit. */
  static OptionalDouble of(
      PipelineSpec spec, Policy<PipelineState> policy, List<Requests> episodes) {
    return new LoadLimit(spec, policy, episodes).search();
  }

  private OptionalDouble search() {
    boolean holdsAsItIs = holds(1);
    double step = holdsAsItIs ? 2 : 0.5;
    double near = 1;
    while (holds(near * step) == holdsAsItIs) {
      near *= step;
      if (near >= WIDEST_SPEED || near <= 1 / WIDEST_SPEED) {
        return OptionalDouble.empty();
      }
    }
    double low = Math.min(near, near * step);
    for (double high = 2 * low; high > low * PRECISION; ) {
      double middle = Math.sqrt(low * high);
      if (holds(middle)) {
        low = middle;
      } else {
        high = middle;
      }
    }
    return OptionalDouble.of(low * Requests.rate(sample));
  }

  private boolean holds(double speed) {
    double misses = 0;
    for (int i = 0; i < sample.size() && misses <= MISSES * requests; i++) {
      misses -=
          Episodes.play(
              simulator,
              sample.get(i).atSpeed(speed, MOST_REQUESTS),
              policy,
              Episodes.testRandom(i));
    }
    return misses <= MISSES * requests;
  }
}
