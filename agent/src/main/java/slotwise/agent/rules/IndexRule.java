package slotwise.agent.rules;

import java.util.random.RandomGenerator;
import slotwise.agent.Policy;
import slotwise.env.Environment;
import slotwise.env.cluster.ClusterState;

/**
 * A priority rule: starts the job with the highest priority among those that fit now. Ties go to
 * the lowest slot.
 */
public abstract class IndexRule implements Policy<ClusterState> {
  /** The priority of a job that is not to be started. */
  protected static final double HELD = Double.NEGATIVE_INFINITY;

  /** Says that a priority was NaN or infinitely high. */
  public static final class BadPriorityException extends ArithmeticException {
    private static final long serialVersionUID = 1L;

    private BadPriorityException(double priority) {
      super("returned " + priority + ", but a priority must be a finite number, or HELD.");
    }
  }

  private final PriorityBounds bounds = new PriorityBounds();

  protected abstract double priority(ClusterState state, int slot, int machine);

  /**
   * Whether a priority depends on nothing but the job and its machine. If so, most jobs need not be
   * weighed on every machine again after each start.
   */
  boolean seesOnlyItsMachine() {
    return false;
  }

  /** Jobs of a longer duration are not started. It is asked once for each choice. */
  int longestToStart(ClusterState state) {
    return Integer.MAX_VALUE;
  }

  @Override
  public final int choose(ClusterState state, RandomGenerator random) {
    boolean remembers = state.machines() > 1 && seesOnlyItsMachine();
    if (remembers) {
      bounds.watch(state);
    }
    int longest = longestToStart(state);
    int best = Environment.MOVE_ON;
    double highest = HELD;
    for (int i = 0; i < state.filledSlots(); i++) {
      int slot = state.filledSlot(i);
      double bound = remembers ? boundOf(state, slot) : Double.POSITIVE_INFINITY;
      if (state.duration(slot) > longest || bound <= highest) {
        continue;
      }
      double own = HELD;
      for (int machine = state.firstFit(slot);
          machine < state.machines() && own < bound;
          machine++) {
        if (state.fitsNow(slot, machine)) {
          double priority = priority(state, slot, machine);
          if (!(priority < Double.POSITIVE_INFINITY)) {
            throw new BadPriorityException(priority);
          }
          own = priority > own ? priority : own;
          if (priority > highest) {
            highest = priority;
            best = state.action(slot, machine);
          }
        }
      }
      if (remembers) {
        bounds.set(state, slot, own);
      }
    }
    return best;
  }

  private double boundOf(ClusterState state, int slot) {
    double bound = bounds.of(state, slot);
    if (bound < Double.POSITIVE_INFINITY && state.fitsNow(slot, state.lastMachine())) {
      bound = Math.max(bound, priority(state, slot, state.lastMachine()));
      bounds.set(state, slot, bound);
    }
    return bound;
  }
}
