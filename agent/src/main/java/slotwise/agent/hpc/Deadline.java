package slotwise.agent.hpc;

/** How long the oldest waiting job may wait. */
interface Deadline {
  /** The seconds that any job may wait in all, as things stand now. */
  double longestWait();

  /** Those that the oldest job may wait, so that the next ones can keep to the longest too. */
  default long allowedWait(double longestWait) {
    return (long) longestWait;
  }

  /** The seconds by which another job may still put back the oldest job's earliest start. */
  long slack(long waited, long allowedWait);
}
