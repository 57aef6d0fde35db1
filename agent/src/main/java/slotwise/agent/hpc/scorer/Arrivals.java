package slotwise.agent.hpc.scorer;

import java.util.Arrays;
import slotwise.agent.hpc.forecast.Scales;

/**
 * The urgency that arrives at a cluster, lately and usually, by the size of the jobs. It says what
 * keeping some of the cluster free would be worth.
 */
final class Arrivals {
  private static final float LATELY = 3_600;
  private static final float USUALLY = 4 * 86_400;

  /** Each class of size ends at the square root of 2 times the one before. */
  private static final int CLASSES = 36;

  private static final int HOURS = 24;
  private static final int HOURS_AHEAD = 3;

  /** A job counts towards the rhythm of the day in full if it follows a gap this long. */
  private static final float SESSION_GAP = 300;

  /** So many sessions an hour are assumed before any is seen. */
  private static final float PRIOR_SESSIONS = 4;

  // Urgency a second as of the last arrival, summed over the jobs up to each class of size.
  private final float[] lately = new float[CLASSES];
  private final float[] usually = new float[CLASSES];
  private final float[] sessionsByHour = new float[HOURS];
  private float sessions;
  private long lastArrival;

  void reset() {
    Arrays.fill(lately, 0);
    Arrays.fill(usually, 0);
    Arrays.fill(sessionsByHour, PRIOR_SESSIONS);
    sessions = HOURS * PRIOR_SESSIONS;
    lastArrival = 0;
  }

  void add(long now, float share, float urgency) {
    float keptLately = kept(now, LATELY);
    float keptUsually = kept(now, USUALLY);
    if (now > lastArrival) {
      for (int size = 0; size < CLASSES; size++) {
        // The added speck keeps old sums from becoming subnormal, which is slow.
        lately[size] = lately[size] * keptLately + 1e-20f;
        usually[size] = usually[size] * keptUsually + 1e-20f;
      }
    }
    for (int size = Math.max(1, classOf(share)); size < CLASSES; size++) {
      lately[size] += urgency / LATELY;
      usually[size] += urgency / USUALLY;
    }
    float session = Math.min(1, (float) (now - lastArrival) / SESSION_GAP);
    sessionsByHour[hourOf(now)] += session;
    sessions += session;
    lastArrival = now;
  }

  /** The urgency a second that has arrived in about the last hour, in jobs up to this share. */
  float lately(long now, float share) {
    return lately[classOf(share)] * kept(now, LATELY);
  }

  /** The same for about the last four days. */
  float usually(long now, float share) {
    return usually[classOf(share)] * kept(now, USUALLY);
  }

  /** How busy the next few hours of the day have been, where 1 is as busy as any. */
  float hoursAhead(long now) {
    float sum = 0;
    for (int hour = hourOf(now), end = hour + HOURS_AHEAD; hour < end; hour++) {
      sum += sessionsByHour[hour % HOURS];
    }
    return sum * HOURS / (HOURS_AHEAD * sessions);
  }

  private float kept(long now, float memory) {
    return memory / (memory + (float) (now - lastArrival));
  }

  /** Class 0 is for no room at all. */
  private static int classOf(float share) {
    return Math.max(0, (int) (2 * Scales.log2(share) + (CLASSES - 1)));
  }

  private static int hourOf(long time) {
    return (int) (time / 3_600 % HOURS);
  }
}
