package slotwise.agent.rules.hpc;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import slotwise.env.Environment;
import slotwise.env.hpc.LogState;
import slotwise.env.node.NodeState;
import slotwise.env.site.SlurmConf;
import slotwise.env.workload.JobPart;

/** Slurm's two ways through its queue. A pass is taken up again after each job that it starts. */
final class SlurmPasses {
  private final LogState state;
  private final SlurmQueue queue;
  private final SlurmConf.Backfill settings;
  private final @Nullable NodeState nodes;
  private final Plan plan;
  private final List<SlurmQueue.Entry> jobs = new ArrayList<>();
  private final Map<Integer, Integer> perUser = new HashMap<>();
  private final Map<Integer, Integer> perPartition = new HashMap<>();
  private final long[] unblocked;
  private final BitSet blockedPartitions = new BitSet(); // Counted from JobPart.ANY_PARTITION.
  private boolean isBackfill;
  private boolean lastMayStart;
  private int next;
  private long starts;

  SlurmPasses(LogState state, SlurmQueue queue, SlurmConf.Backfill settings) {
    this.state = state;
    this.queue = queue;
    this.settings = settings;
    NodeState known = state.nodes();
    nodes = known;
    plan =
        known != null && known.layout().hasRealNodes()
            ? new WholeNodePlan(state, known, settings.resolution())
            : Plan.of(state);
    unblocked = new long[known == null ? 0 : known.layout().words()];
  }

  /**
   * The main loop starts jobs in order. One that does not fit closes its partition's nodes to the
   * rest.
   */
  void beginMain(long depth) {
    begin(false);
    for (SlurmQueue.Entry entry : queue.inOrder()) {
      if (jobs.size() > depth) {
        break;
      }
      if (queue.waits(entry)) {
        jobs.add(entry);
      }
    }
    blockedPartitions.clear();
    if (nodes != null) {
      System.arraycopy(nodes.all(), 0, unblocked, 0, unblocked.length);
    }
  }

  /** The backfill loop books each job in order, and starts those whose booking is now. */
  void beginBackfill() {
    begin(true);
    perUser.clear();
    perPartition.clear();
    for (SlurmQueue.Entry entry : queue.inOrder()) {
      if (jobs.size() >= settings.depth()) {
        break;
      }
      if (queue.waits(entry) && admit(entry)) {
        jobs.add(entry);
      }
    }
    plan.begin();
  }

  void end() {
    jobs.clear();
  }

  /** Starts the pass's next job, or moves on if the pass is over. */
  int nextAction() {
    while (next < jobs.size()) {
      if (isBackfill && !someJobMayStart()) {
        break;
      }
      SlurmQueue.Entry entry = jobs.get(next++);
      var booking = new Booking(entry.job, entry.slot);
      if (queue.waits(entry)
          && (isBackfill ? backfills(entry, booking) : startsInOrder(entry, booking))) {
        return booking.action(state);
      }
    }
    end();
    return Environment.MOVE_ON;
  }

  private void begin(boolean backfill) {
    isBackfill = backfill;
    jobs.clear();
    next = 0;
    starts = 0;
    lastMayStart = false;
  }

  private boolean admit(SlurmQueue.Entry entry) {
    int user = state.labels(entry.slot).tenant();
    if (isFull(perPartition, entry.partition, settings.jobsPerPartition())
        || isFull(perUser, user, settings.jobsPerUser())) {
      return false;
    }
    perPartition.merge(entry.partition, 1, Integer::sum);
    perUser.merge(user, 1, Integer::sum);
    return true;
  }

  private static boolean isFull(Map<Integer, Integer> counts, int key, long limit) {
    return limit > 0 && counts.getOrDefault(key, 0) >= limit;
  }

  private boolean startsInOrder(SlurmQueue.Entry entry, Booking booking) {
    if (blockedPartitions.get(entry.partition + 1)) {
      return false;
    }
    List<JobPart> parts = state.parts(entry.slot);
    // Only the backfill loop starts heterogeneous jobs.
    boolean isLeftToBackfill = parts.size() > 1 && settings.interval() > 0;
    if (!isLeftToBackfill && state.fitsNow(entry.slot, 0)) {
      if (nodes == null) {
        return true;
      }
      booking.nodes = nodes.picker().pick(parts, nodes.room(), unblocked);
      if (booking.nodes != null) {
        return true;
      }
    }
    if (isLeftToBackfill || mayReserve(entry)) {
      blockedPartitions.set(entry.partition + 1);
      for (int word = 0; nodes != null && word < unblocked.length; word++) {
        unblocked[word] &= ~nodes.layout().members(entry.partition)[word];
      }
    }
    return false;
  }

  private boolean backfills(SlurmQueue.Entry entry, Booking booking) {
    boolean startsNow = hasRoomNow(entry, booking);
    if (startsNow || mayReserve(entry)) {
      plan.book(booking, state.now() + settings.window());
      lastMayStart = false;
    }
    if (startsNow && ++starts == settings.starts()) {
      end();
    }
    return startsNow;
  }

  /** Bookings only take room away, so those after the last job that has room need not be made. */
  private boolean someJobMayStart() {
    while (!lastMayStart && next < jobs.size()) {
      SlurmQueue.Entry last = jobs.get(jobs.size() - 1);
      lastMayStart = queue.waits(last) && hasRoomNow(last, new Booking(last.job, last.slot));
      if (!lastMayStart) {
        jobs.remove(jobs.size() - 1);
      }
    }
    return lastMayStart;
  }

  private boolean hasRoomNow(SlurmQueue.Entry entry, Booking booking) {
    return state.fitsNow(entry.slot, 0) && plan.hasRoomNow(booking);
  }

  private boolean mayReserve(SlurmQueue.Entry entry) {
    return entry.priority >= settings.minPriorityToReserve()
        && state.now() - state.arrival(entry.slot) >= settings.minAgeToReserve();
  }
}
