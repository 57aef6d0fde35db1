package slotwise.eval.cluster;

import java.util.Optional;
import slotwise.eval.jobs.JobMetrics;

/**
 * One policy's figures on a simulated cluster.
 *
 * @param payments what it settled, if it is a mechanism with money
 * @param lie what the lie changed, if a machine lies about itself
 */
public record ClusterMetrics(
    JobMetrics overall, Optional<Payments> payments, Optional<LieEffect> lie) {}
