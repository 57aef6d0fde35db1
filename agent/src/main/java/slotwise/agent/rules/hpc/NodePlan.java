package slotwise.agent.rules.hpc;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import slotwise.env.cluster.Machine;
import slotwise.env.cluster.Timeline;
import slotwise.env.hpc.LogState;
import slotwise.env.node.Allocation;
import slotwise.env.node.NodeLayout;
import slotwise.env.node.NodeState;
import slotwise.env.node.Room;
import slotwise.env.node.RunningJob;
import slotwise.env.workload.JobPart;

/** A {@link Plan} with a timeline for each node. A job that has been booked keeps its nodes. */
final class NodePlan implements Plan {
  private final LogState state;
  private final NodeState nodes;
  private final int resources;
  private final Line[] lines;
  private final TreeSet<Long> ends = new TreeSet<>(); // But for those of the running jobs.
  private final long[] outdated; // The nodes whose lines differ from what runs there.
  private final long[] earliest;
  private final int[] least; // [node][resource]
  private final Window window = new Window();
  private long planned;
  private long seenChanges = -1;

  NodePlan(LogState state, NodeState nodes) {
    this.state = state;
    this.nodes = nodes;
    resources = state.resources();
    lines =
        nodes.layout().nodes().stream()
            .map(node -> new Line(new Machine(node.capacity(), 1)))
            .toArray(Line[]::new);
    outdated = new long[nodes.layout().words()];
    earliest = new long[lines.length];
    least = new int[lines.length * resources];
  }

  @Override
  public void begin() {
    planned = state.now();
    ends.clear();
    if (!nodes.tellChangesSince(seenChanges, this::follow)) {
      Stream.of(lines).forEach(line -> line.running.clear());
      System.arraycopy(nodes.all(), 0, outdated, 0, outdated.length);
      nodes.running().forEach(job -> follow(job, -1));
    }
    seenChanges = nodes.changes();
    for (RunningJob job : nodes.running()) {
      if (job.expectedEnd() > planned) {
        break;
      }
      markOutdated(job.nodes());
      ends.add(planned + 1);
    }
    for (int node = NodeLayout.next(outdated, 0);
        node >= 0;
        node = NodeLayout.next(outdated, node + 1)) {
      lines[node].redraw();
    }
    Arrays.fill(outdated, 0);
  }

  @Override
  public boolean carryOn() {
    boolean holds =
        planned == state.now()
            || nodes.running().isEmpty()
            || nodes.running().iterator().next().expectedEnd() > state.now();
    planned = state.now();
    return holds;
  }

  @Override
  public boolean hasRoomNow(Booking booking) {
    booking.nodes = pick(booking.slot, state.now());
    return booking.nodes != null;
  }

  @Override
  public void book(Booking booking, long latestStart) {
    int duration = state.estimate(booking.slot);
    long start = state.now();
    Allocation chosen = booking.nodes;
    while (chosen == null) {
      chosen = pick(booking.slot, start);
      if (chosen == null) {
        start = enoughNodesAt(state.parts(booking.slot).get(0), duration, endAfter(start));
      }
    }
    // Each node that is not ready puts the start back, until all have agreed on one.
    for (int i = 0, agreed = 0; agreed < chosen.size(); i = (i + 1) % chosen.size()) {
      long ready =
          lines[chosen.node(i)].firstStart(chosen.amounts(), i * resources, duration, start);
      agreed = ready == start ? agreed + 1 : 1;
      start = ready;
    }
    if (start <= latestStart) {
      booking.start = start;
      booking.nodes = chosen;
      hold(chosen, 1, start, start + duration);
    }
  }

  @Override
  public boolean moveToNow(Booking booking) {
    Allocation own = Objects.requireNonNull(booking.nodes);
    hold(own, -1, booking.start, booking.start + state.estimate(booking.slot));
    boolean moves = hasRoomNow(booking);
    if (moves) {
      booking.start = state.now();
    } else {
      booking.nodes = own;
    }
    hold(
        Objects.requireNonNull(booking.nodes),
        1,
        booking.start,
        booking.start + state.estimate(booking.slot));
    return moves;
  }

  private @Nullable Allocation pick(int slot, long start) {
    window.from = start;
    window.to = start + state.estimate(slot);
    return nodes.picker().pick(state.parts(slot), window, nodes.all());
  }

  /** No start can come before enough nodes have had room for a piece. */
  private long enoughNodesAt(JobPart part, int duration, long from) {
    int count = 0;
    for (int node = 0; node < lines.length; node++) {
      if (NodeLayout.contains(nodes.layout().members(part.partition()), node)) {
        earliest[count++] = lines[node].firstStart(part.each(), 0, duration, from);
      }
    }
    Arrays.sort(earliest, 0, count);
    return earliest[part.leastNodes() - 1];
  }

  private void hold(Allocation job, int sign, long start, long end) {
    int[] amounts =
        sign > 0 ? job.amounts() : IntStream.of(job.amounts()).map(amount -> -amount).toArray();
    for (int i = 0; i < job.size(); i++) {
      lines[job.node(i)].hold(amounts, i * resources, start, end);
    }
    ends.add(end);
    markOutdated(job);
  }

  private long endAfter(long time) {
    return Math.min(
        Objects.requireNonNullElse(ends.higher(time), Timeline.NEVER),
        nodes.endAfter(time).orElse(Timeline.NEVER));
  }

  /** Notes a start, with a sign of -1, or a finish. */
  private void follow(RunningJob job, int sign) {
    for (int i = 0; i < job.nodes().size(); i++) {
      List<Share> running = lines[job.nodes().node(i)].running;
      if (sign < 0) {
        running.add(new Share(job, i * resources));
      } else {
        running.removeIf(share -> share.job().job() == job.job());
      }
    }
    markOutdated(job.nodes());
  }

  private void markOutdated(Allocation job) {
    for (int i = 0; i < job.size(); i++) {
      NodeLayout.set(outdated, job.node(i), true);
    }
  }

  /** A running job on one of its nodes, and where that node's amounts begin. */
  private record Share(RunningJob job, int offset) {}

  /** What stays free on each node throughout a stretch of time. */
  private final class Window implements Room {
    long from;
    long to;

    @Override
    public int[] narrow(long[] among, int[] piece) {
      if (from == state.now()) {
        nodes.room().narrow(among, piece);
      }
      for (int node = NodeLayout.next(among, 0);
          node >= 0;
          node = NodeLayout.next(among, node + 1)) {
        findLeast(node);
      }
      return least;
    }

    private void findLeast(int node) {
      Line line = lines[node];
      Arrays.fill(least, node * resources, (node + 1) * resources, Integer.MAX_VALUE);
      for (int segment = line.segmentAt(from);
          segment < line.segments() && line.from(segment) < to;
          segment++) {
        for (int r = 0; r < resources; r++) {
          least[node * resources + r] =
              Math.min(least[node * resources + r], line.free(segment, r));
        }
      }
    }
  }

  private final class Line extends Timeline {
    final List<Share> running = new ArrayList<>();

    Line(Machine node) {
      super(node);
    }

    /** Leaves only the running jobs on the line. */
    void redraw() {
      advanceTo(busyUntil());
      advanceTo(planned);
      for (Share share : running) {
        reserve(
            share.job().nodes().amounts(),
            share.offset(),
            planned,
            Math.max(share.job().expectedEnd(), planned + 1));
      }
    }

    void hold(int[] amounts, int offset, long start, long end) {
      reserve(amounts, offset, start, end);
    }

    long firstStart(int[] amounts, int offset, int duration, long notBefore) {
      int first = segmentAt(notBefore);
      for (int segment = first;
          segment < segments() && from(segment) < notBefore + duration;
          segment++) {
        if (!fits(segment, amounts, offset)) {
          return segment + 1 == segments()
              ? NEVER
              : earliestStart(segment + 1, amounts, offset, duration, NEVER - 1);
        }
      }
      return notBefore;
    }
  }
}
