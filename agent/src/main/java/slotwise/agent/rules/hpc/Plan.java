package slotwise.agent.rules.hpc;

import slotwise.env.hpc.LogState;
import slotwise.env.node.NodeState;

/** A scratch copy of the future, on which a rule books waiting jobs ahead. */
interface Plan {
  /** A plan that books just what each job needs. */
  static Plan of(LogState state) {
    NodeState nodes = state.nodes();
    return nodes == null ? new PoolPlan(state) : new NodePlan(state, nodes);
  }

  /** Starts from what runs now. A job that has passed its estimate is given one more second. */
  void begin();

  /** Carries the plan on to the present, unless time has passed over a running job's estimate. */
  default boolean carryOn() {
    return false;
  }

  /** Whether a job without a booking can run from now beside all that is booked. Sets its nodes. */
  boolean hasRoomNow(Booking booking);

  /** Books the job as early as it fits, on its nodes if it has any, unless that is too late. */
  void book(Booking booking, long latestStart);

  /** Moves a booking to the present if other nodes have room for it. */
  default boolean moveToNow(Booking booking) {
    return false;
  }
}
