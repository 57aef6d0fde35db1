package slotwise.agent.hpc;

import slotwise.env.hpc.LogState;
import slotwise.env.observe.Quantities;

/** The quantities that an ONNX model of either log layout takes. docs/onnx-logs.md defines them. */
public final class JobQuantities {
  private JobQuantities() {}

  /** Begins the row of a job that may start now. */
  public static void describe(LogState state, int slot, DeadlineGuard guard, Quantities to) {
    int oldest = state.oldest();
    to.describe(state.action(slot, 0))
        .put("isJob", true)
        .put("share", state.history().share(state.rank(slot)))
        .put("estimate", state.estimate(slot))
        .put("wait", state.waited(slot))
        .put("freeShare", state.freeShareAfter(slot))
        .put("isOldest", slot == oldest)
        .put("delaysOldest", slot != oldest && guard.earliest().isDelayedBy(state.job(slot)))
        .put("oldest.wait", state.waited(oldest))
        .put("oldest.startsIn", guard.earliest().secondsAway())
        .put("deadline", guard.allowedWait())
        .put("queueLength", state.filledSlots());
  }
}
