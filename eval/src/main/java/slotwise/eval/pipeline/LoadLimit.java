package slotwise.eval.pipeline;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.random.RandomGenerator;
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
  private static final int SAMPLE = 12_000;
  private static final int LONGEST_EPISODE = 2_000_000;
  private static final double WIDEST_SPEED = 1024;
  private static final double PRECISION = 1.02;

  private final PipelineSpec spec;
  private final PipelineSimulator simulator;
  private final Policy<PipelineState> policy;
  private final List<Requests> episodes;
  private final double rate;

  private LoadLimit(PipelineSpec spec, Policy<PipelineState> policy, List<Requests> episodes) {
    this.spec = spec;
    this.policy = policy;
    this.episodes = episodes;
    simulator = PipelineSimulator.forReturns(spec);
    rate = Requests.rate(episodes);
  }

  /** In requests a second. It is empty if the limit is too far from the episodes' own load. */
  static OptionalDouble of(
      PipelineSpec spec, Policy<PipelineState> policy, List<Requests> episodes) {
    return new LoadLimit(spec, policy, episodes).search();
  }

  private OptionalDouble search() {
    if (!isInReach(1)) {
      return OptionalDouble.empty();
    }
    boolean holdsAsItIs = holds(1);
    double step = holdsAsItIs ? 2 : 0.5;
    double far = step;
    while (isInReach(far) && holds(far) == holdsAsItIs) {
      far *= step;
    }
    if (!isInReach(far)) {
      return OptionalDouble.empty();
    }
    double low = Math.min(far, far / step);
    for (double high = 2 * low; high > low * PRECISION; ) {
      double middle = Math.sqrt(low * high);
      if (holds(middle)) {
        low = middle;
      } else {
        high = middle;
      }
    }
    return OptionalDouble.of(Requests.rate(sample(low)));
  }

  private boolean isInReach(double speed) {
    return Math.max(speed, 1 / speed) <= WIDEST_SPEED && steadyRequests(speed) <= LONGEST_EPISODE;
  }

  private int steadyRequests(double speed) {
    return spec.requestsIn(PipelineSpec.STEADY_SLAS, rate * speed);
  }

  private List<Requests> sample(double speed) {
    List<Requests> sample = new ArrayList<>();
    for (int i = 0, requests = 0; i < episodes.size() && requests < SAMPLE; i++) {
      Requests episode = episodes.get(i);
      int count = Math.max(steadyRequests(speed), Math.min(SAMPLE, episode.size()));
      sample.add(episode.atSpeed(speed, count));
      requests += count;
    }
    return sample;
  }

  private boolean holds(double speed) {
    List<Requests> sample = sample(speed);
    double allowed = MISSES * sample.stream().mapToInt(Requests::size).sum();
    for (int i = 0; i < sample.size() && allowed >= 0; i++) {
      RandomGenerator random = Episodes.testRandom(i);
      simulator.reset(sample.get(i));
      policy.beginEpisode();
      while (!simulator.done() && allowed >= 0) {
        allowed += simulator.step(policy.choose(simulator.state(), random));
      }
    }
    return allowed >= 0;
  }
}
