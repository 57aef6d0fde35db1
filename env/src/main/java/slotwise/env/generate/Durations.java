package slotwise.env.generate;

import java.util.random.RandomGenerator;

/** A distribution of durations, in ticks. */
public sealed interface Durations permits Range, Pareto {
  int max();

  int draw(RandomGenerator random);

  /** The mean run time at a speed, where each run is rounded up to whole ticks. */
  double meanTicks(double speed);

  /** Run folders hold a digest of this text, so it must not follow a change of names. */
  String fingerprintText();
}
