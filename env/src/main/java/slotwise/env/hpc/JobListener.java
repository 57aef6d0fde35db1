package slotwise.env.hpc;

/** A part of a policy that learns from a {@link JobHistory}'s events, which name jobs by number. */
public interface JobListener {
  /** A new episode begins, with no jobs. */
  void reset();

  default void timePassed(double seconds) {}

  void submitted(int job);

  void started(int job);

  default void finished(int job) {}
}
