package slotwise.agent.api;

import java.util.Optional;
import slotwise.env.node.Allocation;

/**
 * A job that a {@link LogScheduler} would start now.
 *
 * @param nodes where it should run, unless the cluster is one pool
 */
public record JobStart(long job, Optional<Allocation> nodes) {}
