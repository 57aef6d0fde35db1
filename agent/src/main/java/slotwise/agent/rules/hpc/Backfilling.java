package slotwise.agent.rules.hpc;

import java.util.random.RandomGenerator;
import slotwise.agent.Policy;
import slotwise.agent.hpc.Overruns;
import slotwise.agent.hpc.PerCluster;
import slotwise.env.Environment;
import slotwise.env.cluster.ClusterState;
import slotwise.env.hpc.EasyReservation;
import slotwise.env.hpc.LogState;
import slotwise.env.hpc.QueueSearch;

/** Starts a log's jobs in some order, and says which may pass one that does not fit. */
final class Backfilling implements Policy<ClusterState> {
  /** Who is protected from being passed. */
  enum Mode {
    NONE("", "Nothing passes the first job in the order."),
    FIRST_FIT("-firstfit", "Starts whatever fits, in that order. A wide job may wait for ever."),
    EASY(
        "-easy",
        "The first job in that order has a reservation, and others may pass if they do not delay it."),
    GUARD(
        "-guard",
        "First fit, as long as the oldest job can still start by a deadline that follows easy's waits. With hours, as in -guard-24h, the oldest job gets a reservation once it has waited so long.");

    final String suffix;
    final String description;

    Mode(String suffix, String description) {
      this.suffix = suffix;
      this.description = description;
    }
  }

  private final QueueSearch queue;
  private final Mode mode;
  private final long guardSeconds;
  private final EasyReservation reservation = new EasyReservation();
  private final PerCluster<Overruns> overruns = new PerCluster<>(Overruns::new);

  Backfilling(QueueSearch.Order order, Mode mode, long guardSeconds) {
    queue = new QueueSearch(order, 1);
    this.mode = mode;
    this.guardSeconds = guardSeconds;
  }

  @Override
  public int choose(ClusterState cluster, RandomGenerator random) {
    var state = (LogState) cluster;
    if (!state.mayFitAny()) {
      return Environment.MOVE_ON;
    }
    int head = protectedJob(state);
    if (head == LogState.NONE) {
      return start(queue.first(state, QueueSearch.Filter.FITS_NOW), state);
    }
    if (state.fitsNow(head, 0)) {
      return start(head, state);
    }
    if (mode == Mode.NONE) {
      return Environment.MOVE_ON;
    }
    overruns.of(state).correct();
    reservation.makeFor(state, head);
    reservation.enforce(state);
    return start(queue.first(state, reservation), state);
  }

  private int protectedJob(LogState state) {
    int oldest = state.oldest();
    return switch (mode) {
      case NONE, EASY -> queue.first(state, QueueSearch.Filter.ANY);
      case FIRST_FIT -> LogState.NONE;
      case GUARD -> state.now() - state.arrival(oldest) > guardSeconds ? oldest : LogState.NONE;
    };
  }

  private static int start(int slot, LogState state) {
    return slot == LogState.NONE ? Environment.MOVE_ON : state.action(slot, 0);
  }
}
