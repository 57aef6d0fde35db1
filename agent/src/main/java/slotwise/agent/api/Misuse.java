package slotwise.agent.api;

import java.util.Locale;
import slotwise.agent.file.SavedPolicy;
import slotwise.agent.hpc.GuardedLayout;
import slotwise.env.InputException;
import slotwise.env.cluster.ClusterLayout;

/** The errors for calls that cannot be true. They are thrown before anything changes. */
final class Misuse {
  /** Over 36,000 years in microseconds, which leaves room to add times up. */
  private static final long LATEST = 1L << 60;

  private Misuse() {}

  @SuppressWarnings("AnnotateFormatMethod") // The annotation would be a dependency of users.
  static IllegalArgumentException of(String format, Object... values) {
    return new IllegalArgumentException(String.format(Locale.ROOT, format, values));
  }

  static void checkTime(long now, long latestSoFar) {
    if (now < 0 || now > LATEST) {
      throw of("The time is %d, but must be from 0 to 2^60.", now);
    }
    if (now < latestSoFar) {
      throw of("Time cannot run backwards: it was %d, and this call says %d.", latestSoFar, now);
    }
  }

  /** Refuses a policy that belongs to another scheduler, and names that one. */
  static void checkKind(SavedPolicy policy, Class<?> scheduler) {
    Class<?> its =
        policy.layout() instanceof GuardedLayout
            ? LogScheduler.class
            : policy.layout() instanceof ClusterLayout ? Scheduler.class : PipelineScheduler.class;
    if (!its.equals(scheduler)) {
      throw new InputException(
          "This %s policy needs a %s, and not a %s."
              .formatted(policy.networkType(), its.getSimpleName(), scheduler.getSimpleName()));
    }
  }
}
