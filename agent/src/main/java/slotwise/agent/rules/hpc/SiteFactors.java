package slotwise.agent.rules.hpc;

/**
 * Sets the site factors of waiting jobs, which the slurm rule adds to their priorities. It stands
 * for a job_submit plugin, or for a program that polls the queue and calls scontrol. As in Slurm,
 * only multifactor priority heeds them. An instance serves one cluster.
 */
public interface SiteFactors {
  SiteFactors NONE = new SiteFactors() {};

  /** Takes the site factor of the job in a slot. */
  @FunctionalInterface
  interface Setter {
    void set(int slot, long siteFactor);
  }

  /** The factor with which a job enters the queue. */
  default long atSubmission(int slot) {
    return 0;
  }

  /** The seconds between polls, or 0 for none. */
  default long pollSeconds() {
    return 0;
  }

  /** Looks at the queue, if a job waits. Jobs that it does not set keep their factors. */
  default void poll(Setter factors) {}
}
