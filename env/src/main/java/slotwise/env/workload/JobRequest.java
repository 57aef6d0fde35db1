package slotwise.env.workload;

import java.util.List;

/**
 * What a batch system knows of a job beyond its user, size and estimate. Names are numbered from 0.
 *
 * @param account the account that pays
 * @param partition the partition that the log gives, which need not be one of the cluster's
 * @param qos its quality of service
 * @param nameHash the same for jobs whose names differ only in their digits
 * @param heldSeconds how long before it arrived it was submitted, as with a dependency
 * @param parts what it asks of nodes, which is nothing on a cluster that is one pool
 */
public record JobRequest(
    int account, int partition, int qos, int nameHash, long heldSeconds, List<JobPart> parts) {
  public static final JobRequest NONE = new JobRequest(0, 0, 0, 0, 0, List.of());

  public JobRequest {
    parts = List.copyOf(parts);
  }

  /** A request that says only how the job lies on nodes. */
  public static JobRequest of(JobPart... parts) {
    return new JobRequest(0, 0, 0, 0, 0, List.of(parts));
  }
}
