package slotwise.agent.api;

/** What a {@link Scheduler} says to do. */
public sealed interface Decision {
  /**
   * Start this job on this machine, then ask again at the same tick.
   *
   * @param time now, or a later tick for which the machine's room must be reserved
   */
  record Start(long job, int machine, long time) implements Decision {}

  /** Start nothing more at this tick, and ask again at the next. */
  record MoveOn() implements Decision {}
}
