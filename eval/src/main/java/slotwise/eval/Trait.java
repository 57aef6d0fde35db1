package slotwise.eval;

/**
 * A measured figure of a workload, to which a policy gets used in training. Policy files hold these
 * names.
 */
public enum Trait {
  /** The work that arrives, as a share of the scarcest resource's capacity. */
  LOAD,
  /** Requests a second, divided by the mean number of instances at a stage. */
  ARRIVAL_RATE,
  /** The mean number of instances at a stage. */
  INSTANCES,
  /** In ticks, which on a log are seconds. */
  MEAN_DURATION,
  LONGEST_DURATION,
  /**
   * The mean over jobs of the largest share of a resource that one takes of the largest machine.
   */
  JOB_SIZE,
  /** The ticks from the first arrival to the last, in the longest episode. */
  EPISODE_LENGTH,
  /** A log's CPUs or GPUs, which its config may leave to the log's header. */
  PROCESSORS;

  /** Whether it doubles when work arrives twice as fast. */
  public boolean followsPace() {
    return this == LOAD || this == ARRIVAL_RATE;
  }
}
