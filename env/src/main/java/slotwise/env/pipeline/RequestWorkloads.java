package slotwise.env.pipeline;

import java.util.ArrayList;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.DoubleStream;
import slotwise.env.Seeds;
import slotwise.env.Workloads;

/** The requests of a pipeline experiment, whether they are generated or read from a file. */
public interface RequestWorkloads extends Workloads<Requests> {
  PipelineSpec spec();

  TrainingMix mix();

  /** Fixes the validation and test episodes, whatever seed a run trains with. */
  long seed();

  /** The requests in a training episode on the spec's own instances. */
  int window();

  int validationRequests();

  /** Up to so many consecutive requests that are no part of the test, at the config's rate. */
  Requests stretch(int requests, RandomGenerator random);

  /** Validation episodes at the config's rate, on the spec's own instances. */
  List<Requests> validationAsConfigured();

  @Override
  default Requests training(long runSeed, int round, int index) {
    RandomGenerator random = Seeds.stream(runSeed, Seeds.Purpose.TRAINING_JOBS, round, index);
    int factor = mix().instanceFactor(round + index);
    Requests requests = stretch(window() * factor, random);
    return mix().vary(requests, factor, random.nextDouble(-1, 1), spec());
  }

  /** A mix is validated at each of its instance factors, at a low, a middle and a high rate. */
  @Override
  default List<Requests> validation() {
    if (mix().equals(TrainingMix.AROUND_THE_CONFIG)) {
      return validationAsConfigured();
    }
    List<Integer> factors = mix().instanceFactors().stream().distinct().toList();
    int each =
        Math.max(2, validationRequests() / 3 / factors.stream().mapToInt(factor -> factor).sum());
    List<Requests> episodes = new ArrayList<>();
    for (int factor : factors) {
      for (int third = -1; third <= 1; third++) {
        RandomGenerator random =
            Seeds.stream(seed(), Seeds.Purpose.VALIDATION_JOBS, 0, episodes.size());
        episodes.add(mix().vary(stretch(each * factor, random), factor, third * 2 / 3.0, spec()));
      }
    }
    return episodes;
  }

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

  @Override
  default DoubleStream trainingPaces() {
    return DoubleStream.of(
        mix().middleRate() / mix().rateSpread(), mix().middleRate() * mix().rateSpread());
  }

  @Override
  default int jobsIn(Requests requests) {
    return requests.size();
  }
}
