package slotwise.env.pipeline;

import java.util.random.RandomGenerator;
import java.util.stream.DoubleStream;
import slotwise.env.Workloads;

/** The requests of a pipeline experiment, whether they are generated or read from a file. */
public interface RequestWorkloads extends Workloads<Requests> {
  /**
   * Training episodes run up to this many times faster or slower, so a policy meets other loads.
   */
  double TRAINING_SPEEDS = 1.5;

  PipelineSpec spec();

  /**
   * The size of a tuning episode: a 16th of all, so that poor settings can go early, but steady if
   * that fits in all, and never under six SLAs.
   */
  default int tuningEpisode(int requests, double rate) {
    int steady = spec().requestsIn(PipelineSpec.STEADY_SLAS, rate);
    return Math.max(
        Math.max(2, requests / 16),
        Math.min(steady, Math.max(requests, spec().requestsIn(6, rate))));
  }

  /** Varies an episode's speed, and cuts pauses too long for anything to outlast. */
  default Requests forTraining(Requests requests, RandomGenerator random) {
    double speed = StrictMath.pow(TRAINING_SPEEDS, random.nextDouble(-1, 1));
    return requests.atSpeed(speed, requests.size()).withGapsUpTo(4 * spec().longestSla());
  }

  @Override
  default DoubleStream trainingPaces() {
    return DoubleStream.of(1 / TRAINING_SPEEDS, TRAINING_SPEEDS);
  }

  @Override
  default int jobsIn(Requests requests) {
    return requests.size();
  }
}
