package slotwise.experiment.steer;

import java.time.Duration;
import java.util.List;

/**
 * One look at the queue. An array or a heterogeneous job counts as one job.
 *
 * @param policyOrder the ids of the jobs that the policy would start first
 * @param slurmOrder the ids of all that may start, by Slurm's priorities before any change
 * @param changes the number of site factors that were sent
 */
public record SteeringCycle(
    List<Long> policyOrder, List<Long> slurmOrder, int changes, Duration took) {}
