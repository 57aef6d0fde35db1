package slotwise.agent.rules.hpc;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import slotwise.env.cluster.Timeline;
import slotwise.env.hpc.LogState;
import slotwise.env.node.Allocation;
import slotwise.env.node.FutureRoom;
import slotwise.env.node.NodeLayout;
import slotwise.env.node.NodePicker;
import slotwise.env.node.NodeState;
import slotwise.env.workload.JobPart;

/**
 * The plan of Slurm's backfill loop. It sets whole nodes aside, however little of them a job needs,
 * and rounds times down to bf_resolution. Running jobs are not in it: a job is tried on the nodes
 * that are left, as they will be when running jobs have reached their limits.
 */
final class WholeNodePlan implements Plan {
  /** Slurm lets running jobs end in batches, whose span starts at this and doubles. */
  private static final long FIRST_BATCH_SECONDS = 30;

  /** The nodes that nobody has booked, from a time until the next span's. */
  private static final class Span {
    final long from;
    final long[] unbooked;

    Span(long from, long[] unbooked) {
      this.from = from;
      this.unbooked = unbooked.clone();
    }
  }

  private final LogState state;
  private final NodeState nodes;
  private final long resolution;
  private final FutureRoom future;
  private final List<Span> spans = new ArrayList<>();
  private final long[] usable;
  private final long[] wanted;
  private long laterTry;

  WholeNodePlan(LogState state, NodeState nodes, long resolution) {
    this.state = state;
    this.nodes = nodes;
    this.resolution = resolution;
    future = new FutureRoom(nodes);
    usable = new long[nodes.layout().words()];
    wanted = new long[usable.length];
  }

  @Override
  public void begin() {
    spans.clear();
    spans.add(new Span(rounded(state.now()), nodes.all()));
  }

  @Override
  public boolean hasRoomNow(Booking booking) {
    findUsable(booking.slot, state.now());
    booking.nodes = nodes.picker().pick(state.parts(booking.slot), nodes.room(), usable);
    return booking.nodes != null;
  }

  @Override
  public void book(Booking booking, long latestStart) {
    if (booking.nodes != null) {
      return; // It starts now, and will count as a running job.
    }
    for (long from = state.now(); from <= latestStart; ) {
      findUsable(booking.slot, from);
      long start = Math.max(from, firstStart(booking));
      Allocation chosen = booking.nodes;
      if (chosen == null || start > laterTry) {
        from = laterTry;
      } else if (start > latestStart
          || tryToBook(chosen, rounded(start), rounded(start + state.estimate(booking.slot)))) {
        return;
      } else {
        from = start > from ? start : laterTry;
      }
    }
  }

  /** Finds the nodes that are unbooked for all of the job's limit, and when more become so. */
  private void findUsable(int slot, long start) {
    Arrays.fill(wanted, 0);
    for (JobPart part : state.parts(slot)) {
      long[] members = nodes.layout().members(part.partition());
      for (int word = 0; word < wanted.length; word++) {
        wanted[word] |= members[word];
      }
    }
    System.arraycopy(wanted, 0, usable, 0, usable.length);
    laterTry = Timeline.NEVER;
    for (int i = spanAt(start); i < spans.size(); i++) {
      boolean isInTheWay = spans.get(i).from <= start + state.estimate(slot);
      for (int word = 0; word < usable.length; word++) {
        long left = usable[word] & spans.get(i).unbooked[word];
        if (laterTry == Timeline.NEVER
            && i + 1 < spans.size()
            && (wanted[word] & spans.get(i + 1).unbooked[word] & ~left) != 0) {
          laterTry = spans.get(i + 1).from;
        }
        usable[word] = isInTheWay ? left : usable[word];
      }
      if (!isInTheWay) {
        break;
      }
    }
  }

  /** When running jobs will have left it room on the usable nodes, and on which of them. */
  private long firstStart(Booking booking) {
    List<JobPart> parts = state.parts(booking.slot);
    NodePicker picker = nodes.picker();
    booking.nodes = picker.pick(parts, nodes.room(), usable);
    if (booking.nodes != null || !picker.fits(parts, nodes.empty(), usable)) {
      return state.now();
    }
    future.begin(parts, usable);
    long lastEnd = future.nextEnd();
    long anchor =
        lastEnd
            - Math.floorMod(state.origin() + lastEnd, FIRST_BATCH_SECONDS)
            + FIRST_BATCH_SECONDS;
    long batch = FIRST_BATCH_SECONDS;
    for (long end = lastEnd; end != Timeline.NEVER; end = future.nextEnd()) {
      if (end > anchor + batch && future.hasRoom()) {
        break;
      }
      while (end > anchor + batch) {
        batch *= 2;
      }
      future.release();
      lastEnd = end;
    }
    booking.nodes = picker.pick(parts, future, usable);
    return Math.max(lastEnd, state.now() + 1);
  }

  /** Books the nodes, unless one of them is booked already at some time between these. */
  private boolean tryToBook(Allocation chosen, long start, long end) {
    for (int i = spanAt(start); i < spans.size() && spans.get(i).from < end; i++) {
      for (int n = 0; n < chosen.size(); n++) {
        if (!NodeLayout.contains(spans.get(i).unbooked, chosen.node(n))) {
          return false;
        }
      }
    }
    int first = splitAt(start);
    for (Span span : spans.subList(first, splitAt(end))) {
      for (int n = 0; n < chosen.size(); n++) {
        NodeLayout.set(span.unbooked, chosen.node(n), false);
      }
    }
    return true;
  }

  private int splitAt(long time) {
    int at = spanAt(time);
    if (spans.get(at).from == time) {
      return at;
    }
    spans.add(at + 1, new Span(time, spans.get(at).unbooked));
    return at + 1;
  }

  private int spanAt(long time) {
    int at = 0;
    while (at + 1 < spans.size() && spans.get(at + 1).from <= time) {
      at++;
    }
    return at;
  }

  private long rounded(long time) {
    return time - Math.floorMod(state.origin() + time, resolution);
  }
}
