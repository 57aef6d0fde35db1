package slotwise.agent.slurm;

import slotwise.env.cluster.Timeline;
import slotwise.env.workload.JobLabels;

/**
 * A job as a look at the cluster shows it. Times are seconds, and {@link Timeline#NEVER} until they
 * have come.
 *
 * @param id what its site factor is set by, which the tasks of an array share
 * @param limit in seconds, or {@code Jobset.NO_ESTIMATE}
 * @param demand of each of the cluster's resources
 * @param arrival when it became eligible to start
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared or changed.
public record KnownJob(
    long id, JobLabels labels, int limit, int[] demand, long arrival, long start, long end) {
  public boolean waits() {
    return start == Timeline.NEVER;
  }

  public boolean hasEnded() {
    return end != Timeline.NEVER;
  }
}
