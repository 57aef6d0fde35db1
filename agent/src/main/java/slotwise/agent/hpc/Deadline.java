package slotwise.agent.hpc;

/** How long the oldest waiting job may wait. */
interface Deadline {
  /** The seconds that the oldest job may wait in all, as things stand now. */
  long allowedWait();

  /** The seconds by which another job may still put back the oldest job's earliest start. */
  long slack(long waited, long allowedWait);
}
