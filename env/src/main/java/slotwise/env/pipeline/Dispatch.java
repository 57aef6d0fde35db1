package slotwise.env.pipeline;

import slotwise.env.Environment;

/** The actions of a pipeline policy, each packed into an int. */
public final class Dispatch {
  private static final int BATCH_BITS = 12;
  private static final int WAITS = 1 << 30;
  private static final int IGNORES_ENTRIES = 1 << 29;
  private static final int MAX_MICROS = IGNORES_ENTRIES - 1;

  /** The most that one action drops. */
  public static final int MAX_DROPS = (WAITS >> BATCH_BITS) - 1;

  private Dispatch() {}

  /** Runs the first so many requests of the queue. */
  public static int run(int batch) {
    return dropAndRun(0, batch);
  }

  /** Drops requests from the head, then runs a batch. After a batch of 0, it is asked again. */
  public static int dropAndRun(int drops, int batch) {
    return drops > MAX_DROPS ? MAX_DROPS << BATCH_BITS : (drops << BATCH_BITS) | batch;
  }

  /** Leaves the stage idle for this long, or until its queue grows. */
  public static int await(long micros) {
    return WAITS | (int) Math.max(1, Math.min(micros, MAX_MICROS));
  }

  /** Leaves the stage idle for this long, whatever joins its queue. */
  public static int pause(long micros) {
    return await(micros) | IGNORES_ENTRIES;
  }

  /** Such as "drop 2, run 8". */
  public static String describe(int action) {
    if (action == Environment.MOVE_ON) {
      return "move on";
    }
    if (waits(action)) {
      return (wakesOnEntry(action) ? "wait up to " : "wait ")
          + (micros(action) + 999) / 1000
          + " ms";
    }
    String run = "run " + batch(action);
    return drops(action) == 0
        ? run
        : "drop " + drops(action) + (batch(action) == 0 ? "" : ", " + run);
  }

  /** Whether the action, which must not be {@code MOVE_ON}, leaves the stage idle. */
  public static boolean waits(int action) {
    return action >= WAITS;
  }

  public static boolean wakesOnEntry(int action) {
    return (action & IGNORES_ENTRIES) == 0;
  }

  /** For how long an action waits. */
  public static int micros(int action) {
    return action & MAX_MICROS;
  }

  /** How many requests an action drops. One that waits or moves on drops none. */
  public static int drops(int action) {
    return action < 0 || waits(action) ? 0 : action >> BATCH_BITS;
  }

  /** How many requests an action runs. One that waits or moves on runs none. */
  public static int batch(int action) {
    return action < 0 || waits(action) ? 0 : action & Stage.MAX_BATCH;
  }
}
