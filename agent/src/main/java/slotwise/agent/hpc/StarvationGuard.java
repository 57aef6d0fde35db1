package slotwise.agent.hpc;

import slotwise.env.hpc.EasyReservation;
import slotwise.env.hpc.JobListener;
import slotwise.env.hpc.LogState;
import slotwise.env.hpc.QueueSearch;

/**
 * The part of a log policy that keeps the oldest job from waiting for ever. As a filter, it passes
 * the jobs that the policy may start now.
 */
interface StarvationGuard extends JobListener, QueueSearch.Filter {
  /** Prepares for a decision, and returns the seconds that the oldest job may wait in all. */
  long update(LogState state);

  /** The oldest job's earliest start, by the estimates. */
  EasyReservation earliest();
}
