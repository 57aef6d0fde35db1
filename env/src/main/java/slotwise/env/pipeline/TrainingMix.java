package slotwise.env.pipeline;

import java.util.List;

/**
 * The instance counts and arrival rates that training episodes have, relative to the config's.
 *
 * @param instanceFactors episodes take them in turn, and multiply instances and rate alike
 * @param middleRate a further factor on the rate
 * @param rateSpread an episode's rate is up to this many times above or below the middle one
 */
public record TrainingMix(List<Integer> instanceFactors, double middleRate, double rateSpread) {
  public static final TrainingMix AROUND_THE_CONFIG = of(List.of(1));

  public TrainingMix {
    instanceFactors = List.copyOf(instanceFactors);
  }

  /** Rates vary a little even so, for a policy meets other loads. */
  public static TrainingMix of(List<Integer> instanceFactors) {
    return new TrainingMix(instanceFactors, 1, 1.5);
  }

  public static TrainingMix between(
      List<Integer> instanceFactors, double oneRate, double otherRate) {
    return new TrainingMix(
        instanceFactors, Math.sqrt(oneRate * otherRate), Math.sqrt(otherRate / oneRate));
  }

  int instanceFactor(int turn) {
    return instanceFactors.get(turn % instanceFactors.size());
  }

  /**
   * Changes an episode's speed, and cuts pauses too long for anything to outlast.
   *
   * @param place from -1 at one end of the rates to 1 at the other
   */
  Requests vary(Requests requests, int instanceFactor, double place, PipelineSpec spec) {
    double speed = instanceFactor * middleRate * StrictMath.pow(rateSpread, place);
    return requests
        .atSpeed(speed, requests.size())
        .withGapsUpTo(4 * spec.longestSla())
        .forInstancesTimes(instanceFactor);
  }
}
