package slotwise.env.generate;

import java.util.function.DoubleSupplier;
import java.util.random.RandomGenerator;

/**
 * How the arrival rate moves about its mean: in bursts that begin and end at random, and in a daily
 * wave.
 *
 * @param burstiness the rate in a burst, as a multiple of the rate between bursts
 * @param burstShare the share of all ticks that lie in bursts
 * @param burstTicks the mean length of a burst
 * @param dailySwing how far the wave rises and falls, as a share of the mean
 */
public record ArrivalPattern(
    double burstiness, double burstShare, int burstTicks, double dailySwing, int dayTicks) {
  public static final ArrivalPattern EVEN = new ArrivalPattern(1, 0, 1, 0, 1);

  /** Gives each tick's rate in turn, as a multiple of the mean. It starts at any time of day. */
  DoubleSupplier factors(RandomGenerator random) {
    return new DoubleSupplier() {
      private boolean inBurst = burstiness > 1 && random.nextDouble() < burstShare;
      private long tick = dailySwing > 0 ? random.nextInt(dayTicks) : 0;

      @Override
      public double getAsDouble() {
        double factor = 1;
        if (burstiness > 1) {
          double change = (inBurst ? 1 : burstShare / (1 - burstShare)) / burstTicks;
          inBurst ^= random.nextDouble() < change;
          factor = (inBurst ? burstiness : 1) / (1 + burstShare * (burstiness - 1));
        }
        return dailySwing > 0
            ? factor * (1 + dailySwing * StrictMath.sin(2 * Math.PI * tick++ / dayTicks))
            : factor;
      }
    };
  }

  String fingerprintText() {
    return "Arrivals[%s, %s, %s, %s, %s]"
        .formatted(burstiness, burstShare, burstTicks, dailySwing, dayTicks);
  }
}
