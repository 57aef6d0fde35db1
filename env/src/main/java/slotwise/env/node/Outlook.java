package slotwise.env.node;

import static slotwise.env.node.RunningJob.lastToEndAt;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import slotwise.env.workload.JobPart;

/**
 * The nodes as the estimates say they will be when one waiting job can start. No nodes are set
 * aside for it: it counts the pieces of that job which each node will have room for, and another
 * job is harmless if enough are left. From one event to the next it only follows what changed.
 */
public final class Outlook {
  private final NodeState nodes;
  private final NodePicker picker;
  private final NodeRoom future; // Without the jobs that are expected to have ended by the time.
  private final int[] pieces; // By node.
  private final int[] spare; // [node][resource]: free now, and then beside those pieces.
  private final int[] spareSum; // Over the job's partition.
  private final long[] counted; // The nodes with room for a piece.
  private final long[] usable; // The nodes with a processor to spare.
  private final Room harmless = this::narrowToHarmless;
  private final Room affordable = this::narrowToAffordable;
  private final int[] affordableAmounts;
  private final int resources;
  private int slack; // The pieces that there is room for beyond the job's own.
  private long[] partition;
  private List<JobPart> parts = List.of();
  private long offered;
  private boolean wantsOnePiece; // Of a node, for the other job in hand.
  private final long[] freeNow;
  private long time;
  private long seenChanges = -1;
  private boolean mayBeEarlier;

  public Outlook(NodeState nodes) {
    this.nodes = nodes;
    picker = nodes.picker();
    future = new NodeRoom(nodes.layout());
    pieces = new int[nodes.layout().size()];
    usable = new long[nodes.layout().words()];
    resources = nodes.layout().resources();
    spare = new int[pieces.length * resources];
    spareSum = new int[resources];
    freeNow = new long[usable.length];
    counted = new long[usable.length];
    affordableAmounts = new int[spare.length];
    partition = nodes.all();
  }

  /**
   * Moves to the first time from {@code notBefore} on at which the job has room, and returns it.
   */
  public long moveTo(List<JobPart> job, long notBefore) {
    // What was set aside for a heterogeneous job is not in the counts, so they start afresh.
    if (!catchUp() || !job.equals(parts) || job.size() > 1) {
      parts = job;
      partition =
          nodes.layout().members(job.size() == 1 ? job.get(0).partition() : JobPart.ANY_PARTITION);
      mayBeEarlier = true;
      Arrays.fill(spare, 0);
      Arrays.fill(spareSum, 0);
      for (int node = 0; node < pieces.length; node++) {
        recount(node);
      }
    }
    if (time < notBefore) {
      release(time, notBefore);
      time = notBefore;
    }
    if (!hasRoom()) {
      goForward();
    } else if (mayBeEarlier) {
      goBack(notBefore);
    }
    // The next call may allow an earlier time.
    mayBeEarlier = time == notBefore;
    slack =
        parts.size() == 1 ? (int) Math.min(offered - parts.get(0).pieces(), Integer.MAX_VALUE) : 0;
    if (parts.size() > 1) {
      setAside(Objects.requireNonNull(picker.pick(parts, future, nodes.all())));
    }
    return time;
  }

  /** What will be free in all at that time, before the job starts. */
  public int[] free() {
    return future.freeIn(JobPart.ANY_PARTITION);
  }

  /** False if no job of the same partition that needs this much can start now and stay harmless. */
  public boolean maySpare(int[] demand) {
    for (int r = 0; r < resources; r++) {
      if (demand[r] > spareSum[r] + (long) slack * parts.get(0).each()[r]) {
        return false;
      }
    }
    return true;
  }

  /** False if no job that needs so many nodes for such pieces can start now and stay harmless. */
  public boolean mayHaveRoomBeside(int within, int[] piece, int leastNodes) {
    long[] among = nodes.layout().members(within);

    return picker.hasNodes(harmless, among, piece, leastNodes - slack)
        && (slack == 0 || picker.hasNodes(nodes.room(), among, piece, leastNodes));
  }

  /** Whether {@link #pickBeside} would find nodes. */
  public boolean fitsBeside(List<JobPart> other) {
    return picker.fits(other, roomFor(other), nodes.all());
  }

  /** Nodes on which another job could start now and stay past that time, or null. */
  public @Nullable Allocation pickBeside(List<JobPart> other) {
    Allocation found = picker.pick(other, harmless, nodes.all());
    return found != null ? found : picker.pick(other, roomFor(other), nodes.all());
  }

  /** The slack can be spent only once, so a job of several parts gets none. */
  private Room roomFor(List<JobPart> other) {
    wantsOnePiece = other.get(0).onePerNode();
    return slack > 0 && other.size() == 1 ? affordable : harmless;
  }

  /** Returns false if it had to start afresh. */
  private boolean catchUp() {
    boolean isKnown = nodes.tellChangesSince(seenChanges, this::follow);
    seenChanges = nodes.changes();
    if (!isKnown) {
      future.copy(nodes.room());
      time = 0;
    }
    return isKnown;
  }

  private void follow(RunningJob job, int sign) {
    if (job.expectedEnd() > time) {
      future.add(sign, job.nodes());
    }
    // Only an end that frees room before the time can bring it forward.
    mayBeEarlier |= recount(job.nodes()) && sign > 0 && job.expectedEnd() >= time;
  }

  private void goForward() {
    for (RunningJob job : nodes.byEnd.tailSet(lastToEndAt(time))) {
      if (job.expectedEnd() > time && hasRoom()) {
        return;
      }
      time = job.expectedEnd();
      change(1, job.nodes());
    }
  }

  private void goBack(long notBefore) {
    for (RunningJob job :
        nodes
            .byEnd
            .subSet(lastToEndAt(notBefore), false, lastToEndAt(time), false)
            .descendingSet()) {
      if (job.expectedEnd() < time && !hasRoom()) {
        release(time - 1, time);
        return;
      }
      time = job.expectedEnd();
      change(-1, job.nodes());
    }
    if (hasRoom()) {
      time = notBefore;
    } else {
      release(time - 1, time);
    }
  }

  /** Frees the nodes of the jobs that end after one time and by another. */
  private void release(long from, long to) {
    for (RunningJob job : nodes.byEnd.subSet(lastToEndAt(from), lastToEndAt(to))) {
      change(1, job.nodes());
    }
  }

  private boolean hasRoom() {
    return parts.size() == 1
        ? offered >= parts.get(0).pieces()
        : picker.fits(parts, future, nodes.all());
  }

  private void change(int sign, Allocation job) {
    future.add(sign, job);
    recount(job);
  }

  /** Returns whether any of the nodes has room for a piece. */
  private boolean recount(Allocation job) {
    boolean any = false;
    for (int i = 0; i < job.size(); i++) {
      recount(job.node(i));
      any |= pieces[job.node(i)] > 0;
    }
    return any;
  }

  private void recount(int node) {
    JobPart part = parts.get(0);
    boolean isMember = NodeLayout.contains(partition, node);
    int count =
        isMember && parts.size() == 1 ? future.offer(node, part.each(), part.onePerNode()) : 0;
    offered += count - pieces[node];
    pieces[node] = count;
    for (int r = 0; r < resources; r++) {
      int amount =
          Math.min(nodes.room().free(node, r), future.free(node, r) - count * part.each()[r]);
      spareSum[r] += isMember ? amount - spare[node * resources + r] : 0;
      spare[node * resources + r] = amount;
    }
    NodeLayout.set(counted, node, count > 0);
    NodeLayout.set(usable, node, spare[node * resources] > 0);
  }

  /** The parts of a heterogeneous job compete for nodes, so counting will not do. */
  private void setAside(Allocation job) {
    for (int i = 0; i < job.size(); i++) {
      Arrays.fill(spare, job.node(i) * resources, (job.node(i) + 1) * resources, 0);
    }
  }

  /** What is free now, and stays free then beside all of the job's pieces. */
  private int[] narrowToHarmless(long[] among, int[] piece) {
    if (piece[0] > 0) {
      NodeLayout.retain(among, usable);
    }
    nodes.room().narrow(among, piece);
    return spare;
  }

  /**
   * The same, and more on the first nodes where the job can give up pieces, until its slack is
   * spent.
   */
  private int[] narrowToAffordable(long[] among, int[] piece) {
    System.arraycopy(among, 0, freeNow, 0, among.length);
    int[] now = nodes.room().narrow(freeNow, piece);
    narrowToHarmless(among, piece);
    for (int node = NodeLayout.next(among, 0); node >= 0; node = NodeLayout.next(among, node + 1)) {
      System.arraycopy(spare, node * resources, affordableAmounts, node * resources, resources);
    }
    NodeLayout.retain(freeNow, counted);
    int left = slack;
    for (int node = NodeLayout.next(freeNow, 0);
        node >= 0 && left > 0;
        node = NodeLayout.next(freeNow, node + 1)) {
      int forOne = piecesInTheWay(node, piece, 0);
      if (forOne <= left && nodes.room().offer(node, piece, true) > 0) {
        int lost =
            wantsOnePiece ? forOne : Math.min(left, piecesInTheWay(node, now, node * resources));
        for (int r = 0, at = node * resources; r < resources; r++, at++) {
          affordableAmounts[at] =
              (int) Math.min(now[at], spare[at] + (long) lost * parts.get(0).each()[r]);
        }
        NodeLayout.set(among, node, true);
        left -= lost;
      }
    }
    return affordableAmounts;
  }

  /** How many of the job's pieces a node must give up to have so much to spare. */
  private int piecesInTheWay(int node, int[] amounts, int offset) {
    int[] each = parts.get(0).each();
    int lost = 0;
    for (int r = 0; r < resources; r++) {
      int lacking = amounts[offset + r] - spare[node * resources + r];
      lost = lacking > 0 && each[r] > 0 ? Math.max(lost, (lacking - 1) / each[r] + 1) : lost;
    }
    return lost;
  }
}
