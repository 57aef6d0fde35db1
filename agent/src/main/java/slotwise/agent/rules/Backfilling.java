package slotwise.agent.rules;

import java.util.random.RandomGenerator;
import slotwise.agent.Policy;
import slotwise.env.Environment;
import slotwise.env.cluster.ClusterState;
import slotwise.env.cluster.EasyReservation;
import slotwise.env.cluster.QueueSearch;

/** Starts a log's jobs in some order, and says which may pass one that does not fit. */
final class Backfilling implements Policy<ClusterState> {
  /** Who is protected from being passed. */
  enum Mode {
    /** Nothing passes the first job in the order. */
    NONE(""),
    /** Whatever fits starts. */
    FIRST_FIT("-firstfit"),
    /** The first job in the order has a reservation. */
    EASY("-easy"),
    /** First fit, but the oldest job has a reservation once it has waited past a threshold. */
    GUARD("-guard");

    final String suffix;

    Mode(String suffix) {
      this.suffix = suffix;
    }
  }

  private final QueueSearch queue;
  private final Mode mode;
  private final long guardSeconds;
  private final EasyReservation reservation = new EasyReservation();

  Backfilling(QueueSearch.Order order, Mode mode, long guardSeconds) {
    queue = new QueueSearch(order, 1);
    this.mode = mode;
    this.guardSeconds = guardSeconds;
  }

  @Override
  public int choose(ClusterState state, RandomGenerator random) {
    if (state.filledSlots() == 0) {
      return Environment.MOVE_ON;
    }
    int head = protectedJob(state);
    if (head == QueueSearch.NONE) {
      return start(queue.first(state, QueueSearch.Filter.FITS_NOW), state);
    }
    if (state.fitsNow(head, 0)) {
      return start(head, state);
    }
    if (mode == Mode.NONE) {
      return Environment.MOVE_ON;
    }
    reservation.makeFor(state, head);
    return start(queue.first(state, reservation), state);
  }

  private int protectedJob(ClusterState state) {
    int oldest = state.log().oldest();
    return switch (mode) {
      case NONE, EASY -> queue.first(state, QueueSearch.Filter.ANY);
      case FIRST_FIT -> QueueSearch.NONE;
      case GUARD -> state.now() - state.arrival(oldest) > guardSeconds ? oldest : QueueSearch.NONE;
    };
  }

  private static int start(int slot, ClusterState state) {
    return slot == QueueSearch.NONE ? Environment.MOVE_ON : state.action(slot, 0);
  }
}
