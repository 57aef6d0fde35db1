package slotwise.env.hpc;

/** A part of a policy that learns from a {@link JobHistory}'s events, which name jobs by number. */
public interface JobListener {
  /** A new episode begins, with no jobs. */
  void reset();

  default void timePassed(double seconds) {}

  default void submitted(int job) {}

  default void started(int job) {}

  default void finished(int job) {}

  /** A waiting job has left the queue, and will never run. */
  default void cancelled(int job) {}
}
