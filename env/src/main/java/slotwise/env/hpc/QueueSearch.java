package slotwise.env.hpc;

import org.jspecify.annotations.Nullable;

/**
 * Finds the first few waiting jobs of a log replay in some order, by branch and bound. Of equal
 * priorities, the job that arrived first wins.
 */
public final class QueueSearch {
  /** Lower goes first. For several jobs it must give no more than any of them has. */
  @FunctionalInterface
  public interface Order {
    Order ARRIVAL = (jobs, state) -> (double) jobs.firstArrival();

    double priority(QueueGroup jobs, LogState state);
  }

  /** Exact for one job. For several, false only if none of them passes. */
  @FunctionalInterface
  public interface Filter {
    Filter ANY = (jobs, state) -> true;
    Filter FITS_NOW = (jobs, state) -> state.free().mayFit(jobs);
    Filter BLOCKED = (jobs, state) -> state.free().mayBeBlocked(jobs);

    boolean mayPass(QueueGroup jobs, LogState state);

    /**
     * Stays the same object for as long as the filter passes no job that it has refused, so that a
     * search need not ask again. A filter that is cheap to ask has none.
     */
    default @Nullable Object strictness() {
      return null;
    }
  }

  private final Order order;
  private final int[] slots;
  private final int[] ranks;
  private final double[] priorities;
  private int found;
  private @Nullable Object strictness;

  public QueueSearch(Order order, int limit) {
    this.order = order;
    slots = new int[limit];
    ranks = new int[limit];
    priorities = new double[limit];
  }

  /** The slot of the first job that passes the filter, or {@link LogState#NONE}. */
  @SuppressWarnings("ReferenceEquality")
  public int first(LogState state, Filter filter) {
    if (order == Order.ARRIVAL && filter == Filter.ANY) {
      return state.oldest();
    }
    return find(state, filter) == 0 ? LogState.NONE : slots[0];
  }

  /** Returns how many jobs it found, up to the limit. */
  public int find(LogState state, Filter filter) {
    found = 0;
    strictness = filter.strictness();
    QueueGroup all = state.queue();
    if (all != null && mayPass(all, state, filter)) {
      visit(all, order.priority(all, state), state, filter);
    }
    return found;
  }

  public int slot(int index) {
    return slots[index];
  }

  private void visit(QueueGroup jobs, double priority, LogState state, Filter filter) {
    if (found == slots.length
        && !precedes(priority, jobs.firstRank, priorities[found - 1], ranks[found - 1])) {
      return;
    }
    QueueGroup low = jobs.low;
    QueueGroup high = jobs.high;
    if (low == null || high == null) {
      keep(jobs, priority);
      return;
    }
    boolean lowPasses = mayPass(low, state, filter);
    boolean highPasses = mayPass(high, state, filter);
    double lowPriority = lowPasses ? order.priority(low, state) : Double.POSITIVE_INFINITY;
    double highPriority = highPasses ? order.priority(high, state) : Double.POSITIVE_INFINITY;
    boolean lowFirst = precedes(lowPriority, low.firstRank, highPriority, high.firstRank);
    if (lowPasses && lowFirst) {
      visit(low, lowPriority, state, filter);
    }
    if (highPasses) {
      visit(high, highPriority, state, filter);
    }
    if (lowPasses && !lowFirst) {
      visit(low, lowPriority, state, filter);
    }
    if (found == 0) {
      jobs.refusedAt = strictness;
    }
  }

  @SuppressWarnings("ReferenceEquality")
  private boolean mayPass(QueueGroup jobs, LogState state, Filter filter) {
    if (strictness == null) {
      return filter.mayPass(jobs, state);
    }
    boolean passes = jobs.refusedAt != strictness && filter.mayPass(jobs, state);
    jobs.refusedAt = passes ? null : strictness;
    return passes;
  }

  private void keep(QueueGroup job, double priority) {
    found = Math.min(found + 1, slots.length);
    int at = found - 1;
    for (; at > 0 && precedes(priority, job.firstRank, priorities[at - 1], ranks[at - 1]); at--) {
      slots[at] = slots[at - 1];
      ranks[at] = ranks[at - 1];
      priorities[at] = priorities[at - 1];
    }
    slots[at] = job.slot;
    ranks[at] = job.firstRank;
    priorities[at] = priority;
  }

  private static boolean precedes(double priority, int rank, double otherPriority, int otherRank) {
    return priority < otherPriority || (priority == otherPriority && rank < otherRank);
  }
}
